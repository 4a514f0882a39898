//! The levels of a pack as a grid of cards, which can be dragged into order and dropped onto.

use eframe::egui::{
    self, Align2, DragAndDrop, Key, Pos2, Rect, Response, Role, Sense, Stroke, StrokeKind, Ui,
    Vec2, WidgetInfo, vec2,
};

use super::editing::{LevelAction, OpenPack};
use super::facts::Level;
use crate::app::canvas::{arrow, paint, take_keys};
use crate::app::model::files::settings::Settings;
use crate::app::model::{Action, AnyDocument, PackAddition, PageId, Tone};
use crate::app::widgets::{self, DraggedPuzzles, PageContext};
use crate::picture::{Colours, Mark, thumbnail};
use crate::slide::Direction;
use crate::study::analysis::Optimum;
use crate::system::words::on_one_line;

const NARROWEST_CARD: f32 = 138.0;
/// The height of a card's two lines of text.
const CAPTION: f32 = 42.0;
const GAP: f32 = 8.0;

/// Where the cards lie.
#[derive(Clone, Copy)]
struct Cells {
    corner: Pos2,
    across: usize,
    /// The size of a card and the gap after it.
    pitch: Vec2,
}

impl Cells {
    fn rect(self, index: usize) -> Rect {
        let place = vec2((index % self.across) as f32, (index / self.across) as f32);
        Rect::from_min_size(
            self.corner + place * self.pitch,
            self.pitch - Vec2::splat(GAP),
        )
    }

    /// The gap that is nearest to a point, as the number of cards before it.
    fn gap_at(self, point: Pos2, count: usize) -> usize {
        let place = (point - self.corner) / self.pitch;
        let column = (place.x.round().max(0.0) as usize).min(self.across);
        (place.y.max(0.0) as usize * self.across + column).min(count)
    }

    fn mark_gap(self, ui: &Ui, gap: usize) {
        let next = self.rect(gap);
        let pen = Stroke::new(4.0, Colours::of(ui).accent);
        ui.painter().vline(
            (next.left() - GAP / 2.0).max(self.corner.x + 2.0),
            next.y_range(),
            pen,
        );
    }
}

pub(super) fn show(ui: &mut Ui, pack: OpenPack, levels: &[Level], cx: &mut PageContext) {
    let view = ui.available_rect_before_wrap();
    let scroll = egui::ScrollArea::vertical()
        .id_salt(pack.document.id())
        .auto_shrink(false);
    scroll.show(ui, |ui| {
        let width = ui.available_width();
        let across = ((width / (NARROWEST_CARD + GAP)) as usize).max(1);
        let pitch = vec2(width / across as f32, width / across as f32 * 0.8 + CAPTION);
        let (_, all) =
            ui.allocate_space(vec2(width, levels.len().div_ceil(across) as f32 * pitch.y));
        let cells = Cells {
            corner: all.min,
            across,
            pitch,
        };
        let pointer = ui
            .ctx()
            .pointer_latest_pos()
            .filter(|&point| view.contains(point));
        let gap = pointer.map(|point| cells.gap_at(point, levels.len()));

        let rows = widgets::rows_in_view(ui, all, pitch.y);
        let dragged = (0..levels.len()).find(|&index| ui.ctx().is_being_dragged(card_id(index)));
        let in_view = rows.start * across..(rows.end * across).min(levels.len());
        let out_of_view = dragged.filter(|index| !in_view.contains(index));
        for index in in_view.chain(out_of_view) {
            let response = card(
                ui,
                cells.rect(index),
                index,
                &levels[index],
                index == pack.selected,
                cx,
            );
            if let Some(action) = follow_card(ui, &response, index, cells, gap) {
                pack.apply(index, action, cx);
            }
        }
        if let Some(gap) =
            gap.filter(|_| DragAndDrop::has_payload_of_type::<DraggedPuzzles>(ui.ctx()))
        {
            cells.mark_gap(ui, gap);
            take_drop(ui, Some(pack), gap, cx);
        }
        if cx.canvas.has_keys(ui) {
            follow_keys(ui, pack, across, cx);
        }
        keep_selection_in_view(ui, cells.rect(pack.selected), pack.selected);
    });
}

/// Adds the puzzles that are dropped on the page to the pack, at `index`. Without a pack, it makes
/// a new one.
pub(super) fn take_drop(ui: &Ui, pack: Option<OpenPack>, index: usize, cx: &mut PageContext) {
    if ui.input(|input| input.pointer.any_released())
        && let Some(dragged) = DragAndDrop::take_payload::<DraggedPuzzles>(ui.ctx())
    {
        cx.send(Action::AddToPack(PackAddition {
            pack: pack.map(|pack| pack.document.id()),
            at: Some(index),
            levels: dragged.0.clone(),
        }));
    }
}

fn keep_selection_in_view(ui: &Ui, rect: Rect, selected: usize) {
    let id = egui::Id::unique("level in view");
    if ui.data(|data| data.get_temp(id)) != Some(selected) {
        ui.data_mut(|data| data.insert_temp(id, selected));
        ui.scroll_to_rect(rect, None);
    }
}

/// Handles clicks and drags on a card. `gap` is the gap under the pointer.
fn follow_card(
    ui: &Ui,
    response: &Response,
    index: usize,
    cells: Cells,
    gap: Option<usize>,
) -> Option<LevelAction> {
    let mut asked = None;
    response.context_menu(|ui| {
        for (label, action) in [
            ("Draw", LevelAction::Show(PageId::DRAW)),
            ("Play", LevelAction::Show(PageId::PLAY)),
            ("Duplicate", LevelAction::Duplicate),
            ("Remove", LevelAction::Remove),
        ] {
            asked = ui.button(label).clicked().then_some(action).or(asked);
        }
    });
    match gap {
        Some(gap) if response.dragged() => cells.mark_gap(ui, gap),
        Some(gap) if response.drag_stopped() => {
            return Some(LevelAction::MoveTo(gap - usize::from(gap > index)));
        }
        _ if response.double_clicked() => return Some(LevelAction::Show(PageId::DRAW)),
        _ if response.clicked() => return Some(LevelAction::Select),
        _ => {}
    }
    asked
}

/// The arrows choose a level, and with Shift they move it. Enter draws on it, and Delete removes
/// it.
fn follow_keys(ui: &Ui, pack: OpenPack, across: usize, cx: &mut PageContext) {
    let (index, last) = (pack.selected, pack.document.content().levels.len() - 1);
    let meaning = |key, shift| {
        let to = arrow(key).map(|direction| match direction {
            Direction::Left => index.saturating_sub(1),
            Direction::Right => (index + 1).min(last),
            Direction::Up => index.saturating_sub(across),
            Direction::Down => (index + across).min(last),
        });
        match (key, to) {
            (_, Some(to)) if shift => Some((index, LevelAction::MoveTo(to))),
            (_, Some(to)) => Some((to, LevelAction::Select)),
            (Key::Enter, _) => Some((index, LevelAction::Show(PageId::DRAW))),
            (Key::Delete | Key::Backspace, _) => Some((index, LevelAction::Remove)),
            _ => None,
        }
    };
    // Every key would act on the selection as it was when the frame began, so only the first key is
    // used.
    if let Some(&(index, action)) = take_keys(ui, meaning).first() {
        pack.apply(index, action, cx);
    }
}

fn card_id(index: usize) -> egui::Id {
    egui::Id::unique(("level", index))
}

/// The line under a level's name, and its tone.
fn status_text(level: &Level, settings: &Settings) -> (Tone, String) {
    let (Some(puzzle), Some(facts)) = (level.puzzle, level.facts) else {
        return if level.is_pending() {
            (Tone::Quiet, "Solving…".to_owned())
        } else {
            (Tone::Warning, "Not a puzzle yet".to_owned())
        };
    };
    let optimum = match &facts.optimum {
        Optimum::Known(Ok(moves)) => puzzle.measure(moves),
        Optimum::Known(Err(_)) => return (Tone::Bad, "No solution".to_owned()),
        Optimum::AtLeast { moves, .. } => format!("At least {moves} moves"),
    };
    match settings.wins.fewest_moves(&facts.win_key) {
        Some(moves) => (Tone::Good, format!("{optimum}, won in {moves}")),
        None if settings.has_won(&facts.win_key) => (Tone::Good, format!("{optimum}, with hints")),
        None => (
            Tone::Quiet,
            format!("{optimum}, {}", <&str>::from(facts.rating.0).to_lowercase()),
        ),
    }
}

fn card(
    ui: &Ui,
    rect: Rect,
    index: usize,
    level: &Level,
    is_selected: bool,
    cx: &PageContext,
) -> Response {
    let colours = Colours::of(ui);
    let response = ui.interact(rect, card_id(index), Sense::CLICK | Sense::DRAG);
    let title = match level.draft.name.trim() {
        "" => format!("Level {}", index + 1),
        name => format!("{}. {}", index + 1, on_one_line(name)),
    };
    let (tone, status) = status_text(level, &cx.settings);
    response.widget_info(|| {
        WidgetInfo::selected(
            Role::Button,
            true,
            is_selected,
            format!("{}: {status}", title.trim()),
        )
    });
    let edge = match (is_selected, response.hovered()) {
        (true, _) => Stroke::new(2.5, colours.accent),
        (false, true) => Stroke::new(1.0, colours.accent),
        (false, false) => Stroke::new(1.0, colours.border),
    };
    let mut painter = ui.painter().clone();
    painter.set_opacity(if response.dragged() { 0.45 } else { 1.0 });
    painter.rect(rect, 8, colours.panel, edge, StrokeKind::Inside);
    let picture = rect.with_max_y(rect.bottom() - CAPTION + 6.0).shrink(8.0);
    paint(
        &painter,
        thumbnail(&level.draft.sketch, level.draft.start(), picture, colours),
    );
    for (text, size, colour, rise) in [
        (title, 14.0, colours.text, 31.0),
        (status, 12.0, tone.colour(ui), 14.0),
    ] {
        let text = egui::WidgetText::from(egui::RichText::new(text).size(size));
        let galley = text.into_galley(
            ui,
            Some(egui::TextWrapMode::Truncate),
            rect.width() - 12.0,
            egui::TextStyle::Body,
        );
        let place = Align2::CENTER_CENTER
            .anchor_size(rect.center_bottom() - vec2(0.0, rise), galley.size());
        painter.galley(place.min, galley, colour);
    }
    let tick = Mark::tick(
        rect.right_top() + vec2(-12.0, 13.0),
        10.0,
        [Vec2::X, Vec2::Y],
        colours.good,
    );
    paint(&painter, (tone == Tone::Good).then_some(tick));
    response
}
