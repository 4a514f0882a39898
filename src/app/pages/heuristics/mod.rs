//! Heuristics: write one, see its value on the canvas as you type, and audit it.

mod auditing;
mod editor;

use eframe::egui::{self, Frame, Panel, RichText, Ui};

use self::auditing::Auditing;
use super::Page;
use crate::app::canvas::{Handling, MoveInput};
use crate::app::model::document::kinds::ScriptText;
use crate::app::model::{
    Action, AnyDocument, Command, Playback, Tab, Task, Tone, Workspace, background_limits, starters,
};
use crate::app::widgets;
use crate::app::widgets::scale;
use crate::app::widgets::{PageContext, transport};
use crate::puzzle::script::Evaluator;
use crate::puzzle::{Position, Puzzle, Script, ScriptError, new_monitor};
use crate::search::Role;
use crate::system::words::short_number;

#[derive(Default)]
pub(crate) struct Heuristics {
    /// What is on the canvas: the start, the user's own moves from it, or a counterexample.
    playback: Option<Playback>,
    input: MoveInput,
    /// Runs the script on the position on the canvas.
    estimate: Task<(ScriptText, Option<Puzzle>, Position), Estimate>,
    auditing: Auditing,
}

/// A script's value for one position. `Ok(None)` if the script compiles but there is no puzzle to
/// run it on.
type Estimate = Result<Option<f64>, ScriptError>;

impl Heuristics {
    /// The script's value for the position on the canvas, once that has been worked out.
    fn estimate(&mut self, cx: &PageContext) -> Option<&Estimate> {
        let position = self
            .playback
            .as_ref()
            .map_or(cx.draft().start(), Playback::position);
        let input = (
            cx.script().content().clone(),
            cx.puzzle().ok().cloned(),
            position,
        );
        let workers = cx.workers.with_role(Role::Background);
        let run =
            self.estimate
                .get_or_start(input, &workers, |(text, puzzle, position), handle| {
                    let script = Script::new("", &text.0)?;
                    let monitor = &mut new_monitor(background_limits(10), &handle.control);
                    let evaluator =
                        puzzle.and_then(|puzzle| Evaluator::new(&script, &puzzle, monitor).ok());
                    evaluator
                        .map(|evaluator| evaluator.call(&position))
                        .transpose()
                });
        run.output()
    }

    fn editor(&mut self, ui: &mut Ui, cx: &mut PageContext) {
        let script = cx.workspace.script();
        ui.horizontal(|ui| {
            ui.menu_button("Starters", |ui| {
                let kind = cx.kind();
                for starter in starters::ALL.iter().filter(|starter| starter.kind == kind) {
                    if ui.button(starter.title).clicked() {
                        cx.send(Action::Open(Tab::new(starter.document()).previewed(), None));
                    }
                }
            });
            widgets::command_button(ui, Command::Open, cx);
            if widgets::button(ui, "Save script", &widgets::tooltip(ui, Command::Save)) {
                cx.command(Command::Save);
            }
            let mark = if script.is_unsaved() { "* " } else { "" };
            let name = RichText::new(format!("{mark}{}", script.title())).weak();
            ui.add(egui::Label::new(name).truncate());
        });
        let error = self.estimate(cx).and_then(|value| value.as_ref().err());
        let mut text = script.content().0.clone();
        let card = widgets::card(ui).inner_margin(4);
        card.show(ui, |ui| editor::show(ui, script.id(), &mut text, error));
        if text != script.content().0 {
            // Typing is one undo step until the number of lines changes.
            let stroke = widgets::field_stroke(ui.ctx()).map(|own| own.part(text.lines().count()));
            cx.edit(script, ScriptText(text), stroke);
        }
    }
}

impl Page for Heuristics {
    fn side(&mut self, ui: &mut Ui, cx: &mut PageContext) {
        let (tone, headline, detail) = match self.estimate(cx) {
            Some(Ok(Some(value))) => (
                Tone::Plain,
                format!("Estimate: {}", short_number(*value)),
                "Your script's value for the position on the canvas.".to_owned(),
            ),
            Some(Err(error)) => (
                Tone::Bad,
                "The script has an error".to_owned(),
                widgets::sentence(error),
            ),
            None => (
                Tone::Plain,
                "Estimate: …".to_owned(),
                "Your script's value for the position on the canvas.".to_owned(),
            ),
            Some(Ok(None)) => (
                Tone::Quiet,
                "No estimate".to_owned(),
                cx.why_not_search().unwrap_or_default(),
            ),
        };
        widgets::verdict(ui, tone, &headline, [detail]);
        widgets::fold(ui, "What a script can read", false, |ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            for (name, meaning) in cx.kind().info().script_fields {
                ui.monospace(*name);
                Tone::Quiet.label(ui, *meaning);
                ui.add_space(scale::TIGHT);
            }
            Tone::Quiet.label(
                ui,
                "All are whole numbers, so 7 / 2 is 3. Write 7 / 2.0 for a fraction, and \
                 .ceiling() to round it up.",
            );
        });
        if let Some(counterexample) = self.auditing.show(ui, cx) {
            self.playback = Some(counterexample);
        }
    }

    fn centre(&mut self, ui: &mut Ui, cx: &mut PageContext) {
        let height = ui.available_height();
        let panel = Panel::bottom("editor")
            .frame(Frame::new())
            .resizable(true)
            .default_size(height * 0.42)
            .size_range(110.0..=height * 0.75);
        panel.show(ui, |ui| {
            ui.add_space(scale::NEAR);
            self.editor(ui, cx);
        });
        if self
            .playback
            .as_ref()
            .is_some_and(|playback| playback.route.position(0) != cx.draft().start())
        {
            ui.horizontal(|ui| {
                ui.label(Tone::Warning.text(ui, "This is the audit's counterexample."));
                if widgets::button(
                    ui,
                    "Back to the start",
                    "Put the puzzle's own position on the canvas",
                ) {
                    self.playback = None;
                }
            });
        }
        let playback = self
            .playback
            .get_or_insert_with(|| Playback::standing_at(cx.draft().start()));
        ui.scope_builder(
            egui::UiBuilder::new().max_rect(
                ui.available_rect_before_wrap()
                    .shrink2(egui::vec2(0.0, 4.0)),
            ),
            |ui| {
                transport::bar(ui, &mut playback.clock, false, cx);
                let shown = cx.canvas.show(
                    ui,
                    &playback.scene(cx.draft()).choosing(self.input.chosen),
                    Handling::Move,
                );
                let moves = self
                    .input
                    .read(ui, cx.canvas, &shown.gestures, &playback.position());
                for (puzzle, (step, done)) in itertools::iproduct!(cx.puzzle(), moves) {
                    playback.make(puzzle, step, done);
                    ui.ctx().request_repaint();
                }
            },
        );
    }

    fn hint(&self, _: &PageContext) -> &'static str {
        "Make moves on the canvas to see the estimate change. Your script is in every list of \
         heuristics, under its name."
    }

    fn puzzle_changed(&mut self, workspace: &Workspace) {
        (self.playback, self.input) = (None, MoveInput::default());
        self.auditing.puzzle_changed(workspace);
    }

    /// Allows saving the starter script that is shown while no script is open. Saving gives the
    /// starter a tab.
    fn allows(&self, command: Command, _: &Workspace) -> Option<bool> {
        matches!(command, Command::Save | Command::SaveAs).then_some(true)
    }

    fn intercept(&mut self, action: Action, cx: &mut PageContext) -> Option<Action> {
        let is_save = matches!(action, Action::Command(Command::Save | Command::SaveAs));
        if !is_save || cx.document::<ScriptText>().is_some() {
            return Some(action);
        }
        cx.keep_open(cx.workspace.script());
        cx.send(action);
        None
    }

    fn run(&mut self, cx: &mut PageContext) {
        self.playback = None;
        self.auditing.start(cx);
    }
}
