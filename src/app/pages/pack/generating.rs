//! Fills a pack from the generator: a set of new levels, or another in the place of one.

use std::time::Duration;

use eframe::egui::Ui;

use crate::app::model::document::DocumentEdit;
use crate::app::model::{
    Action, Activity, AnyDocument, Document, DocumentId, Stroke, Task, TaskHandle,
};
use crate::app::widgets::spec_fields::SpecFields;
use crate::app::widgets::{self, PageContext};
use crate::puzzle::generate::{PuzzleSpec, fresh_seed};
use crate::puzzle::{Draft, Pack, new_monitor};
use crate::search::Limits;

pub(super) struct Generating {
    fields: SpecFields,
    count: u64,
    /// Generates puzzles and sends them to a pack. The task's input is the pack's document.
    task: Task<DocumentId, ()>,
}

impl Default for Generating {
    fn default() -> Self {
        Self {
            fields: SpecFields::new(None),
            count: 10,
            task: Task::default(),
        }
    }
}

/// A puzzle that meets the spec. If none is found, the user is told why.
fn generate(spec: PuzzleSpec, seed: u64, limits: Limits, handle: &TaskHandle) -> Option<Draft> {
    let made = spec.generate(seed, &mut new_monitor(limits, &handle.control), |_| ());
    let made = made.map_err(|error| error.to_string());
    match made.and_then(|made| made.shortfall(spec).map_or(Ok(made.puzzle), Err)) {
        Ok(puzzle) => return Some(puzzle.draft()),
        Err(why) => handle.send(Action::Say(widgets::sentence(format!(
            "No puzzle was made: {why}"
        )))),
    }
    None
}

impl Generating {
    fn start(
        &mut self,
        document: &Document<Pack>,
        cx: &mut PageContext,
        work: impl FnOnce(DocumentId, Limits, &TaskHandle) + Send + 'static,
    ) {
        let activity = Activity {
            document: Some(document.id()),
            ..Activity::lasting("The generator")
        };
        let limits = cx
            .limit_choice
            .limits()
            .with_time(Duration::from_secs(self.fields.seconds));
        if let Some(workers) = cx.make_way_for(activity) {
            cx.keep_open(document);
            self.task.start(document.id(), &workers, move |id, handle| {
                work(id, limits, handle)
            });
        }
    }

    /// Replaces a level with a new puzzle, wherever in the pack that level is by then. If it has
    /// been redrawn or removed meanwhile, the new puzzle is added at the end.
    pub(super) fn replace(
        &mut self,
        document: &Document<Pack>,
        index: usize,
        spec: PuzzleSpec,
        cx: &mut PageContext,
    ) {
        let old = document.content().levels[index].sketch.clone();
        self.start(document, cx, move |id, limits, handle| {
            let Some(new) = generate(spec, fresh_seed(), limits, handle) else {
                return;
            };
            let replace = move |pack: &mut Pack| {
                let is_old = |&at: &usize| pack.levels.get(at).is_some_and(|own| own.sketch == old);
                match [index].into_iter().chain(0..pack.levels.len()).find(is_old) {
                    Some(at) => pack.levels[at] = new,
                    None => pack.levels.push(new),
                }
            };
            handle.send(Action::Edit(DocumentEdit::new(id, None, replace)));
            let news = "The pack has the new level. Undo takes it back.";
            handle.send(Action::Say(news.to_owned()));
        });
    }

    pub(super) fn show(&mut self, ui: &mut Ui, document: &Document<Pack>, cx: &mut PageContext) {
        self.fields.show(ui);
        let is_asked = widgets::field(ui, "How many", |ui| {
            ui.add(widgets::whole(&mut self.count, 1..=100));
            widgets::button(ui, "Add them", "Generate them, and add them to the pack")
        });
        widgets::stop_button(ui, self.task.latest().map(|(_, run)| &*run).as_slice());
        let (spec, count) = (self.fields.spec(), self.count);
        let first = document.content().levels.len();
        let room = Pack::check_count(first + count as usize);
        match is_asked.then(|| room.and(self.fields.seed())) {
            Some(Ok(seed)) => self.start(document, cx, move |id, limits, handle| {
                // The whole set is one undo step.
                let stroke = Some(Stroke::unique());
                let seeds = (first as u64..)
                    .map(|number| seed.wrapping_add(number))
                    .take(count as usize);
                for level in seeds.map_while(|seed| generate(spec, seed, limits, handle)) {
                    let add = |pack: &mut Pack| pack.levels.push(level);
                    handle.send(Action::Edit(DocumentEdit::new(id, stroke, add)));
                }
            }),
            Some(Err(why)) => cx.say(widgets::sentence(why)),
            None => {}
        }
    }
}
