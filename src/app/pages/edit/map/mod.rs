//! The map editor: click for a place, drag for a road, and type a number where it stands.

mod panel;
mod selection;

use eframe::egui::{self, Key, Pos2, Rect, Response, TextEdit, Ui, vec2};

use self::selection::MapSelection;
use super::editor::{Editor, redraw};
use super::findings::Findings;
use super::tools;
use crate::app::canvas::{paint, take_keys};
use crate::app::model::{Action, Command, Question, Tone};
use crate::app::widgets::PageContext;
use crate::app::widgets::scale;
use crate::format;
use crate::map::estimates::EstimateFaults;
use crate::map::{MapSketch, PlaceId};
use crate::picture::colours::Colours;
use crate::picture::map::{self, MapFrame};
use crate::picture::mark::{Mark, Pen};
use crate::puzzle::{Cost, Draft};

/// The most bytes of pasted text that are tried as a list of estimates. A longer text is opened as
/// a puzzle, in the background.
const MAX_PASTED_ESTIMATES: usize = 1 << 20;

/// A part of the map whose text can be typed.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Part {
    Place(PlaceId),
    Estimate(PlaceId),
    Road(usize),
}

#[derive(Default)]
pub(super) struct MapEditor {
    chosen: Option<Part>,
    /// What is being typed over, and the text so far.
    typing: Option<(Part, String)>,
    dragged: Option<PlaceId>,
    selection: MapSelection,
    faults: Option<EstimateFaults>,
    /// Whether the map had no roads when this editor first showed it. Such a map is being drawn, so
    /// the editor does not ask for its start and goal.
    is_drawn_here: bool,
}

/// What a map that was opened unfinished still needs a click for.
#[derive(Clone, Copy)]
enum Lacking {
    Start,
    Goal,
}

impl Lacking {
    fn request(self) -> &'static str {
        match self {
            Self::Start => "This map has no start yet. Click the place to start from.",
            Self::Goal => "This map has no goal yet. Click the place to get to.",
        }
    }
}

impl Part {
    fn under(sketch: &MapSketch, frame: MapFrame, at: Pos2) -> Option<Self> {
        let is_near = |part: &Self| {
            Rect::from_center_size(part.at(sketch, frame), vec2(3.0, 1.0) * frame.text).contains(at)
        };
        let roads = (0..sketch.roads.len())
            .filter(|&road| frame.shows(sketch, sketch.roads[road].from, sketch.roads[road].to));
        let place = frame.place_under(sketch, at);
        place
            .map(Self::Estimate)
            .filter(is_near)
            .or(place.map(Self::Place))
            .or_else(|| roads.map(Self::Road).find(is_near))
    }

    fn at(self, sketch: &MapSketch, frame: MapFrame) -> Pos2 {
        match self {
            Self::Place(id) => frame.on_page(sketch.place(id).at),
            Self::Estimate(id) => frame.estimate_at(sketch, id),
            Self::Road(road) => map::Plan::of(sketch, frame).cost_at(road),
        }
    }

    fn exists_in(self, sketch: &MapSketch) -> bool {
        match self {
            Self::Place(id) | Self::Estimate(id) => id.0 < sketch.places.len(),
            Self::Road(road) => road < sketch.roads.len(),
        }
    }

    fn text(self, sketch: &MapSketch) -> String {
        match self {
            Self::Place(id) => sketch.place(id).name.to_string(),
            Self::Estimate(id) => sketch.place(id).estimate.to_string(),
            Self::Road(road) => sketch.roads[road].cost.to_string(),
        }
    }

    fn set(self, sketch: &mut MapSketch, text: &str) -> Result<(), String> {
        let number = || {
            text.replace(',', ".")
                .parse::<Cost>()
                .map_err(|error| error.to_string())
        };
        match self {
            Self::Place(id) => sketch.place_mut(id).name = text.trim().into(),
            Self::Estimate(id) => sketch.place_mut(id).estimate = number()?,
            Self::Road(road) => sketch.roads_mut()[road].cost = number()?,
        }
        Ok(())
    }

    fn erase(self, sketch: &mut MapSketch) {
        match self {
            Self::Place(id) => sketch.remove_place(id),
            Self::Estimate(id) => sketch.place_mut(id).estimate = Cost::ZERO,
            Self::Road(road) => {
                sketch.roads_mut().remove(road);
            }
        }
    }
}

/// Replaces the map, unless the change would break it. A start or a goal may still be lacking.
fn change(changed: MapSketch, before: &MapSketch, cx: &mut PageContext) {
    match (changed != *before).then(|| changed.check_parts()) {
        Some(Ok(())) => redraw(changed, None, cx),
        Some(Err(fault)) => cx.say(format!("That was not changed: {fault}.")),
        None => {}
    }
}

impl MapEditor {
    fn lacking(&self, sketch: &MapSketch) -> Option<Lacking> {
        let no_goal = sketch.goals.is_empty().then_some(Lacking::Goal);
        let lacking = sketch.start.map_or(Some(Lacking::Start), |_| no_goal);
        lacking.filter(|_| !self.is_drawn_here && !sketch.roads.is_empty())
    }

    fn begin_typing(&mut self, part: Part, sketch: &MapSketch) {
        (self.chosen, self.typing) = (Some(part), Some((part, part.text(sketch))));
    }

    fn follow_pointer(
        &mut self,
        ui: &Ui,
        response: &Response,
        frame: MapFrame,
        sketch: &mut MapSketch,
        was_typing: bool,
    ) {
        let Some(at) = response.interact_pointer_pos() else {
            return;
        };
        if response.drag_started_by(egui::PointerButton::Primary) {
            self.dragged = ui
                .input(|input| input.pointer.press_origin())
                .and_then(|origin| frame.place_under(sketch, origin));
        }
        match (
            Part::under(sketch, frame, at),
            self.dragged.take_if(|_| response.drag_stopped()),
        ) {
            (Some(Part::Place(to) | Part::Estimate(to)), Some(from)) if to != from => {
                let road = sketch.road_between(from, to);
                self.begin_typing(Part::Road(road), sketch);
            }
            (_, Some(id)) if response.rect.contains(at) => {
                sketch.place_mut(id).at = frame.on_map(at)
            }
            (part, _)
                if response.clicked()
                    && let Some(lacking) = self.lacking(sketch) =>
            {
                match (part, lacking) {
                    (Some(Part::Place(id) | Part::Estimate(id)), Lacking::Start) => {
                        sketch.start = Some(id)
                    }
                    (Some(Part::Place(id) | Part::Estimate(id)), Lacking::Goal) => {
                        sketch.set_goal(id, true)
                    }
                    _ => {}
                }
            }
            (Some(part), _) if response.secondary_clicked() => {
                if let Part::Estimate(id) = part {
                    Part::Place(id)
                } else {
                    part
                }
                .erase(sketch);
                self.chosen = None;
            }
            (Some(place @ Part::Place(_)), _)
                if response.clicked() && self.chosen != Some(place) =>
            {
                self.chosen = Some(place)
            }
            (Some(part), _) if response.clicked() => self.begin_typing(part, sketch),
            (None, _) if response.clicked() && !was_typing => {
                self.chosen = Some(Part::Place(sketch.add_place(frame.on_map(at))))
            }
            _ => {}
        }
    }

    fn follow_keys(&mut self, ui: &Ui, sketch: &mut MapSketch) {
        for key in take_keys(ui, |key, _| {
            matches!(key, Key::S | Key::G | Key::Delete | Key::Backspace).then_some(key)
        }) {
            match (key, self.chosen) {
                (Key::S, Some(Part::Place(id))) => sketch.start = Some(id),
                (Key::G, Some(Part::Place(id))) => sketch.set_goal(id, !sketch.goals.contains(&id)),
                (Key::Delete | Key::Backspace, Some(part)) => {
                    part.erase(sketch);
                    self.chosen = None;
                }
                _ => {}
            }
        }
    }

    /// Shows the text field over the part being typed. The text is applied when the field loses the
    /// focus, unless Escape was pressed.
    fn field(
        &mut self,
        ui: &mut Ui,
        frame: MapFrame,
        sketch: &mut MapSketch,
    ) -> Result<(), String> {
        let Some((part, text)) = &mut self.typing else {
            return Ok(());
        };
        let rect = Rect::from_center_size(
            part.at(sketch, frame),
            vec2(
                if matches!(part, Part::Place(_)) {
                    140.0
                } else {
                    64.0
                },
                24.0,
            ),
        );
        let mut over = ui.new_child(egui::UiBuilder::new().max_rect(rect));
        let mut output = TextEdit::singleline(text)
            .id_salt("typed on the map")
            .show(&mut over);
        let response = output
            .response
            .response
            .clone()
            .accessible_name("Typed on the map");
        if response.lost_focus() {
            let is_given_up = ui.input(|input| input.key_pressed(Key::Escape));
            return self
                .typing
                .take()
                .filter(|_| !is_given_up)
                .map_or(Ok(()), |(part, text)| part.set(sketch, &text));
        } else if !response.has_focus() {
            response.request_focus();
            output
                .state
                .cursor
                .set_char_range(Some(egui::text::CCursorRange::select_all(&output.galley)));
            output.state.store(ui.ctx(), response.id);
        }
        Ok(())
    }

    fn overlay(&mut self, ui: &Ui, frame: MapFrame, sketch: &MapSketch) -> Vec<Mark> {
        let colours = Colours::of(ui);
        let pen = Pen::new(2.0, colours.accent);
        let mut marks = map::faults(
            sketch,
            self.faults
                .get_or_insert_with(|| EstimateFaults::of(sketch)),
            frame,
            colours,
        );
        marks.extend(self.chosen.map(|part| match part {
            Part::Place(id) => {
                Mark::outline(frame.place_box(sketch, id).expand(3.0), frame.text, pen)
            }
            _ => Mark::outline(
                Rect::from_center_size(part.at(sketch, frame), vec2(3.2, 1.4) * frame.text),
                4.0,
                pen,
            ),
        }));
        marks.extend(self.selection.marks(ui, frame, sketch));
        let pulled = self
            .dragged
            .zip(ui.input(|input| input.pointer.hover_pos()));
        marks.extend(
            pulled
                .map(|(from, to)| Mark::Line(vec![frame.on_page(sketch.place(from).at), to], pen)),
        );
        marks
    }
}

impl Editor for MapEditor {
    fn hint(&self) -> &'static str {
        "Click for a place. Drag from one place to another for a road, or to open ground to move it. Click a number to type it. Drag over places to select them. Right-click erases."
    }

    fn puzzle_changed(&mut self, draft: &Draft) {
        let is_gone = |part: Part| {
            !<&MapSketch>::try_from(&draft.sketch).is_ok_and(|sketch| part.exists_in(sketch))
        };
        self.chosen.take_if(|part| is_gone(*part));
        self.typing.take_if(|(part, _)| is_gone(*part));
        (self.faults, self.dragged) = (None, None);
        if let Ok(sketch) = <&MapSketch>::try_from(&draft.sketch) {
            self.selection.fit(sketch);
        }
    }

    fn puzzle_replaced(&mut self) {
        *self = Self::default();
    }

    fn allows(&self, command: Command) -> Option<bool> {
        (command == Command::SelectAll).then_some(true)
    }

    fn intercept(&mut self, action: Action, cx: &mut PageContext) -> Option<Action> {
        match (&action, <&MapSketch>::try_from(&cx.draft().sketch)) {
            (Action::Command(Command::SelectAll), Ok(sketch)) => self.selection.select_all(sketch),
            (Action::Paste(text), Ok(sketch))
                if text.len() <= MAX_PASTED_ESTIMATES
                    && let Some(changed) = format::with_estimates(sketch, text) =>
            {
                match changed {
                    Ok(changed) => change(changed, sketch, cx),
                    Err(why) => cx.send(Action::Ask(Question::message(
                        "The estimates were not taken",
                        why,
                    ))),
                }
            }
            _ => return Some(action),
        }
        None
    }

    fn side(&mut self, ui: &mut Ui, _: &mut Findings, cx: &mut PageContext) {
        let Ok(before) = <&MapSketch>::try_from(&cx.draft().sketch) else {
            return;
        };
        self.panel(ui, before, cx);
    }

    fn centre(&mut self, ui: &mut Ui, findings: &mut Findings, cx: &mut PageContext) {
        let Ok(before) = <&MapSketch>::try_from(&cx.draft().sketch) else {
            return;
        };
        self.is_drawn_here |= before.roads.is_empty();
        ui.horizontal(|ui| {
            tools::history(ui, cx);
            if let Some(lacking) = self.lacking(before) {
                ui.add(
                    egui::Label::new(Tone::Warning.text(ui, lacking.request()).size(scale::LEAD))
                        .truncate(),
                );
            }
        });
        let shown = findings.show_canvas(ui, None, cx);
        let Some(frame) = shown.map else { return };
        self.chosen.take_if(|part| !part.exists_in(before));
        self.typing.take_if(|(part, _)| !part.exists_in(before));
        let had_faults = self.faults.is_some();
        paint(
            &ui.painter_at(shown.response.rect),
            self.overlay(ui, frame, before),
        );
        if !had_faults {
            ui.ctx().request_repaint();
        }
        let (mut sketch, was_typing) = (before.clone(), self.typing.is_some());
        if let Err(why) = self.field(ui, frame, &mut sketch) {
            cx.say(format!("That was not changed: {why}."));
        }
        if !self
            .selection
            .follow_pointer(ui, &shown.response, frame, &mut sketch)
        {
            self.follow_pointer(ui, &shown.response, frame, &mut sketch, was_typing);
        }
        if cx.canvas.has_keys(ui) && self.typing.is_none() {
            let place = match self.chosen {
                Some(Part::Place(id)) => Some(id),
                _ => None,
            };
            let reached = self.selection.follow_keys(ui, frame, &mut sketch, place);
            if reached != place {
                self.chosen = reached.map(Part::Place);
            }
            self.follow_keys(ui, &mut sketch);
        }
        change(sketch, before, cx);
    }
}
