//! One lane of a race: its search, and the card on which it is chosen and drawn.

use eframe::egui::{self, CursorIcon, RichText, Ui, vec2};

use crate::app::canvas::paint;
use crate::app::model::{Action, Method, SearchRun, Tone};
use crate::app::widgets::icons::{self, Icon};
use crate::app::widgets::scale;
use crate::app::widgets::{self, PageContext, choices, diagram};
use crate::picture::Colours;
use crate::picture::race::{LanePicture, RacePicture};
use crate::puzzle::{Algorithm, Report};
use crate::search::Progress;
use crate::system::words::with_commas;

/// The height of the figures and the buttons under the picture.
const FOOTER: f32 = 68.0;

/// A lane as it stands in one frame.
pub(crate) struct Lane<'a> {
    pub(super) name: String,
    pub(super) algorithm: Algorithm,
    /// `None` until the race has been started.
    pub(crate) search: Option<&'a SearchRun>,
}

/// What a lane's card needs to know of the whole race.
pub(super) struct Track<'a> {
    pub(super) picture: &'a RacePicture<'a>,
    /// The names of the lanes that won. There are several after a tie.
    pub(super) winners: Vec<&'a str>,
    pub(super) lanes: usize,
    pub(super) has_weights: bool,
}

impl Lane<'_> {
    pub(super) fn progress(&self) -> Option<&Progress> {
        Some(self.search?.counters())
    }

    pub(crate) fn expanded(&self) -> u64 {
        self.progress()
            .map_or(0, |progress| progress.counters.expanded)
    }

    pub(super) fn report(&self) -> Option<&Report> {
        self.search?.report()
    }

    pub(super) fn is_running(&self) -> bool {
        self.search.is_some_and(SearchRun::is_running)
    }

    pub(super) fn has_ended(&self) -> bool {
        self.search.is_some_and(|search| search.output().is_some())
    }

    /// Whether the lane has nothing to show yet, as while its table is being built.
    pub(super) fn is_preparing(&self) -> bool {
        self.is_running() && self.expanded() == 0
    }

    pub(super) fn picture(&self) -> LanePicture<'_> {
        LanePicture {
            name: &self.name,
            algorithm: self.algorithm,
            progress: self.progress(),
            report: self.report(),
            replay: self
                .search
                .and_then(|search| search.output()?.replay.as_ref()),
        }
    }

    /// Shows the lane's card, on which its method can be changed. Returns whether the lane is to be
    /// removed.
    pub(super) fn show(
        &self,
        ui: &mut Ui,
        number: usize,
        method: &mut Method,
        track: &Track,
        cx: &mut PageContext,
    ) -> bool {
        ui.spacing_mut().item_spacing.y = 3.0;
        let removed = choose(ui, number, method, track, cx);
        let (_, room) = ui.allocate_space(vec2(
            ui.available_width(),
            (ui.available_height() - FOOTER).max(20.0),
        ));

        let mut standing = self
            .search
            .map_or((Tone::Quiet, "Ready".to_owned()), SearchRun::headline);
        if track.picture.moment < self.expanded() {
            standing = (Tone::Quiet, "Searching…".to_owned());
        }
        let done = self.expanded().min(track.picture.moment);
        let mut marks = Vec::new();
        track
            .picture
            .draw_lane(number, room, Colours::of(ui), &mut marks);
        paint(&ui.painter_at(room.expand(4.0)), marks);

        let has_steps = method.algorithm.row().explanation.is_some();
        let picture = diagram::area(ui, room, &format!("Lane {}", number + 1));
        let mut opened = has_steps && picture.on_hover_cursor(CursorIcon::PointingHand).clicked();
        ui.vertical_centered(|ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            let count = RichText::new(format!("{} expanded", with_commas(done))).size(scale::LEAD);
            ui.add(egui::Label::new(count).truncate());
            let (tone, mut words) = standing;
            if track.winners.contains(&self.name.as_str()) {
                words = format!("Winner: {words}");
            }
            let headline = ui.add(egui::Label::new(tone.text(ui, words)).truncate());
            if let Some(explanation) = self.search.and_then(SearchRun::explanation) {
                headline.on_hover_text(explanation);
            }
        });
        ui.horizontal(|ui| {
            ui.spacing_mut().button_padding.x = 5.0;
            ui.add_space((ui.available_width() - 152.0).max(0.0) / 2.0);
            opened |= widgets::button_if(ui, has_steps, "Look inside", "Step through this search");
            let solved = self.report().filter(|report| report.length().is_some());
            if widgets::button_if(
                ui,
                solved.is_some(),
                "Solution",
                "Play the moves that it found",
            ) && let (Some(report), Ok(puzzle)) = (solved, cx.puzzle())
            {
                cx.send(Action::ShowReport(Box::new((
                    puzzle.clone(),
                    report.clone(),
                ))));
            }
        });
        if opened {
            cx.send(Action::LookInside(method.clone()));
        }
        removed
    }
}

/// The menus at the top of a card. Returns whether the lane is to be removed.
fn choose(
    ui: &mut Ui,
    number: usize,
    method: &mut Method,
    track: &Track,
    cx: &PageContext,
) -> bool {
    let width = ui.available_width();
    let named = |what: &str| format!("{what} {}", number + 1);
    let heuristic = |ui: &mut Ui, method: &mut Method, width: f32| {
        if method.algorithm.uses_heuristic() {
            choices::heuristic(ui, &named("Heuristic"), &mut method.heuristic, cx, width);
        }
    };
    let is_wide = width >= 260.0;
    let top = ui.horizontal(|ui| {
        let (_, chip) = ui.allocate_space(vec2(6.0, 22.0));
        ui.painter()
            .rect_filled(chip, 3, Colours::of(ui).series(number));
        // The names of heuristics are longer than those of algorithms.
        let for_heuristic = 0.58 * (width - 52.0);
        let room = if is_wide && method.algorithm.uses_heuristic() {
            width - 52.0 - for_heuristic
        } else {
            width - 46.0
        };
        choices::algorithm(
            ui,
            &named("Algorithm"),
            &mut method.algorithm,
            cx.kind(),
            room,
        );
        if is_wide {
            heuristic(ui, method, for_heuristic);
        }
        let cross = |ui: &mut Ui| icons::button(ui, Icon::X, &named("Remove lane")).clicked();
        track.lanes > 2 && widgets::at_right(ui, cross)
    });
    if !is_wide {
        ui.horizontal(|ui| {
            ui.set_height(25.0);
            heuristic(ui, method, width);
        });
    }
    // Every lane leaves room for the slider, so that the pictures stay on one scale.
    if track.has_weights {
        ui.horizontal(|ui| {
            ui.set_height(25.0);
            if method.algorithm.uses_weight() {
                choices::weight(ui, &mut method.weight, width);
            }
        });
    }
    top.inner
}
