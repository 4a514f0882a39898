//! Race: two to six searches of the open puzzle, growing side by side.

mod figures;
mod lane;

use eframe::egui::containers::menu::{MenuButton, MenuConfig};
use eframe::egui::{self, PopupCloseBehavior, Rect, Ui, vec2};

use self::lane::{Lane, Track};
use crate::app::model::{
    Action, Bookmark, Method, RaceClock, SearchInput, SearchRun, SearchTask, Tone, Workspace,
};
use crate::app::pages::Page;
use crate::app::widgets::nearer::NearerComparison;
use crate::app::widgets::scale;
use crate::app::widgets::transport::SeekBar;
use crate::app::widgets::{self, PageContext, choices, diagram, plot};
use crate::explain::lesson::SceneView;
use crate::explain::race;
use crate::explain::race::MAX_LANES;
use crate::picture::race::RacePicture;
use crate::puzzle::{Algorithm, Draft, Heuristic, Report};
use crate::search::Role;
use crate::study::nearer;

const NARROWEST_LANE: f32 = 168.0;
const NARROWEST_PLOT: f32 = 290.0;
/// The width of the controls at the right of the menu of plots.
const BESIDE_PLOT_MENU: f32 = 136.0;
const GAP: f32 = 6.0;
/// The least and the most height of the sentence on the result.
const SENTENCE: [f32; 2] = [58.0, 96.0];
/// The height of the figures and the plot under the sentence.
const DETAILS: f32 = 196.0;

const HOW_TO_READ_A_MAP: &str = "A filled place has been expanded, and one with a thick edge \
    waits in the frontier. The thick roads are the best ways so far.";
const HOW_TO_READ: &str = "Each search grows from the start, in the centre, and each ring is one \
    move further out. The less that a lane fills on its way to a solution, the less work it did. \
    What a search has forgotten is faint.";

#[derive(Default)]
pub(crate) struct Race {
    /// A search for each lane, or none before the race has been started.
    searches: Vec<SearchTask>,
    clock: RaceClock,
    /// Set when the lanes of a race that has been run are changed, so that it is run again.
    is_stale: bool,
    /// The number of the plot on show.
    chart: usize,
    linear: bool,
    /// Whether the table and the plot are unfolded.
    shows_figures: bool,
    nearer: NearerComparison,
}

impl Race {
    /// The lanes, each with its search if the race has been run on what is on screen.
    pub(crate) fn lanes(&self, workspace: &Workspace) -> Vec<Lane<'_>> {
        let named = workspace.lane_names().into_iter().zip(&workspace.lanes);
        let lane = |(index, (name, method)): (usize, (String, &Method))| Lane {
            name,
            algorithm: method.algorithm,
            search: SearchInput::of(method, workspace)
                .and_then(|input| self.searches.get(index)?.peek(&input)),
        };
        named.enumerate().map(lane).collect()
    }

    fn runs(&self, workspace: &Workspace) -> Vec<&SearchRun> {
        self.lanes(workspace)
            .iter()
            .filter_map(|lane| lane.search)
            .collect()
    }

    fn clear(&mut self) {
        (self.searches, self.clock, self.is_stale) = (Vec::new(), RaceClock::default(), false);
    }

    /// Whether the searches have ended, and have been shown to their end.
    fn is_over(&self, lanes: &[Lane]) -> bool {
        lanes.iter().all(Lane::has_ended) && self.clock.is_at_end()
    }

    /// Collects the lanes' progress. If a lane has been changed, the whole race is dropped and
    /// restarts by itself. The race also starts by itself on the very first visit.
    fn refresh(&mut self, ui: &Ui, cx: &mut PageContext) {
        let mut is_current = self.searches.len() == cx.lanes.len();
        for (search, method) in self.searches.iter_mut().zip(&cx.lanes) {
            is_current &=
                SearchInput::of(method, cx).is_some_and(|input| search.get(&input).is_some());
        }
        if !is_current && !self.searches.is_empty() {
            self.clear();
            self.is_stale = true;
        }
        self.clock.length = self.lanes(cx).iter().map(Lane::expanded).max().unwrap_or(0);
        let is_due = self.is_stale || cx.has_first_puzzle && self.searches.is_empty();
        if is_due && !cx.is_searching() && !ui.input(|input| input.pointer.any_down()) {
            self.run(cx);
        }
    }

    fn toolbar(&mut self, ui: &mut Ui, cx: &mut PageContext) {
        widgets::run_button(ui, "Start", cx.why_not_search(), cx);
        ui.add_space(scale::APART);
        if widgets::button_if(
            ui,
            cx.lanes.len() < MAX_LANES,
            "Add a lane",
            "A lane is an algorithm and a heuristic. There may be six",
        ) {
            let is_new = |&new: &Algorithm| {
                new.suits(cx.kind()) && cx.lanes.iter().all(|lane| lane.algorithm != new)
            };
            let unused = Algorithm::ALL.iter().copied().skip(1).find(is_new);
            let added = Method::of(unused.unwrap_or(Algorithm::AStar));
            cx.send(Action::SetLanes([&cx.lanes[..], &[added]].concat()));
        }
        let stays_open = MenuConfig::new().close_behavior(PopupCloseBehavior::CloseOnClickOutside);
        let (limits, _) = MenuButton::new("Limits").config(stays_open).ui(ui, |ui| {
            ui.set_width(280.0);
            choices::shared_limits(ui, cx);
            Tone::Quiet.label(
                ui,
                "The lanes share the memory evenly. Each is timed only while it has a core, and \
                 tables are timed apart, as setup.",
            );
        });
        limits.on_hover_text("When a lane gives up");
        self.shows_figures ^= ui
            .add(egui::Button::new("Figures").selected(self.shows_figures))
            .on_hover_text("Show every counter, and plots")
            .clicked();
        // These buttons pause the searches. The bar under the lanes pauses only the animation.
        ui.add_space(scale::APART);
        widgets::pause_and_stop(ui, &self.runs(cx));
        if !self.searches.is_empty() {
            let (lanes, draft) = (self.lanes(cx), cx.draft());
            widgets::at_right(ui, |ui| {
                widgets::export_button(ui, "race", cx, || self.picture(&lanes, draft).page(draft))
            });
        }
    }

    fn run_clock(&mut self, ui: &mut Ui, cx: &mut PageContext) {
        let seconds = ui.input(|input| input.stable_dt).min(0.25) * cx.settings.speed;
        let lanes = self.lanes(cx);
        let is_live = lanes.iter().any(Lane::is_running);
        let is_held = lanes.iter().all(Lane::is_preparing);
        let clock = &mut self.clock;
        if !is_held && clock.advance(seconds, is_live) {
            ui.ctx().request_repaint();
        }
        let bar = SeekBar {
            playing: clock.is_playing(),
            part: clock.part(),
            step: clock.expansions(),
            length: clock.length,
        };
        for seek in bar.show(ui, cx.canvas.has_keys(ui), cx) {
            clock.seek(seek);
        }
        for (_, search) in self.searches.iter_mut().filter_map(SearchTask::latest) {
            if let Some(replay) = search
                .output_mut()
                .and_then(|output| output.replay.as_mut())
            {
                replay.go_to(clock.expansions());
            }
        }
    }

    fn picture<'a>(&self, lanes: &'a [Lane], draft: &'a Draft) -> RacePicture<'a> {
        let pictures = lanes.iter().map(Lane::picture).collect();
        RacePicture::new(pictures, &draft.sketch, self.clock.expansions())
    }

    fn show_lanes(&self, ui: &mut Ui, height: f32, cx: &mut PageContext) {
        let lanes = self.lanes(cx);
        let reports = reports(&lanes);
        let winners = race::winners(&reports)
            .into_iter()
            .filter(|_| self.is_over(&lanes));
        let track = Track {
            picture: &self.picture(&lanes, cx.draft()),
            winners: winners.map(|won| reports[won].0.as_str()).collect(),
            lanes: lanes.len(),
            has_weights: cx.lanes.iter().any(|method| method.algorithm.uses_weight()),
        };
        let width = ui.available_width() + GAP;
        let rows = track
            .lanes
            .div_ceil(((width / NARROWEST_LANE) as usize).max(1));
        let across = track.lanes.div_ceil(rows);
        let size = vec2(
            width / across as f32,
            ((height + GAP) / rows as f32).max(250.0),
        );
        let (_, all) = ui.allocate_space(vec2(width, size.y * rows as f32) - vec2(GAP, GAP));
        let mut methods = Vec::new();
        for (number, (lane, mut method)) in lanes.iter().zip(cx.lanes.clone()).enumerate() {
            let corner = all.min + size * vec2((number % across) as f32, (number / across) as f32);
            let rect = Rect::from_min_size(corner, size - vec2(GAP, GAP));
            if !diagram::card_at(ui, rect, number, |ui| {
                lane.show(ui, number, &mut method, &track, cx)
            }) {
                methods.push(method);
            }
        }
        if methods != cx.lanes {
            cx.send(Action::SetLanes(methods));
        }
    }

    fn sentence(&self, ui: &mut Ui, cx: &PageContext) {
        let has_map = cx
            .puzzle()
            .is_ok_and(|puzzle| puzzle.named_positions().is_some());
        let how_to_read = if has_map {
            HOW_TO_READ_A_MAP
        } else {
            HOW_TO_READ
        };
        let failure = |lane: &Lane| {
            Some(format!(
                "{} failed: {}",
                lane.name,
                lane.search?.output()?.report.as_ref().err()?
            ))
        };
        let lanes = self.lanes(cx);
        let (tone, text) = match lanes.iter().find_map(failure).or(cx.why_not_search()) {
            Some(failure) => (Tone::Bad, failure),
            None if self.is_over(&lanes) => (Tone::Plain, race::outcome(&reports(&lanes))),
            None if self.searches.is_empty() => {
                (Tone::Quiet, format!("Press Start. {how_to_read}"))
            }
            None => (Tone::Quiet, how_to_read.to_owned()),
        };
        let side = ui.available_height();
        let lines = (side / scale::WIDE).floor().min(3.0);
        let is_long = text.len() as f32 * 7.4 > lines * (ui.available_width() - side);
        let size = if is_long { scale::SMALL } else { scale::LEAD };
        let text = tone.text(ui, text).size(size);
        ui.horizontal_centered(|ui| {
            if !has_map {
                diagram::position(ui, cx.draft().start(), egui::Vec2::splat(side), cx);
            }
            ui.add(egui::Label::new(text).wrap());
        });
    }

    /// The table of figures at its full height, and the plot beside it or under it.
    fn details(&mut self, ui: &mut Ui, cx: &mut PageContext) {
        let beside = ui.available_width() - figures::WIDTH - 4.0 * GAP;
        let mut room = ui.available_rect_before_wrap();
        let is_beside = beside >= NARROWEST_PLOT;
        ui.scope(|ui| {
            if is_beside {
                ui.set_max_width(room.width() - beside);
            }
            widgets::card(ui).show(ui, |ui| {
                ui.set_width(ui.available_width());
                let lanes = self.lanes(cx);
                if self.is_over(&lanes) {
                    figures::table(ui, &lanes);
                } else {
                    ui.weak("The figures come when the race is over.");
                }
            });
        });
        if is_beside {
            room.min.x = room.right() - beside + GAP;
        } else {
            room = ui.available_rect_before_wrap();
        }
        room.set_height(DETAILS);
        ui.expand_to_include_rect(room);
        diagram::card_at(ui, room, "plot", |ui| self.plot(ui, cx));
    }

    /// The heuristics of a race that is over, if too few of them finished for it to compare them.
    fn uncompared(&self, workspace: &Workspace) -> Option<Vec<Heuristic>> {
        let lanes = self.lanes(workspace);
        let reports = lanes.iter().filter_map(Lane::report);
        let heuristics = nearer::uncompared(reports.map(|own| (own.heuristic.as_ref(), own)));
        heuristics.filter(|_| self.is_over(&lanes))
    }

    fn compare_nearer(&mut self, ui: &mut Ui, cx: &PageContext) {
        if let (Some(heuristics), Ok(puzzle)) = (self.uncompared(cx), cx.puzzle()) {
            widgets::card(ui).show(ui, |ui| {
                ui.set_width(ui.available_width());
                self.nearer.show(ui, puzzle, &heuristics, cx);
            });
        }
    }

    fn plot(&mut self, ui: &mut Ui, cx: &mut PageContext) {
        // The plots go only as far as the race has been shown.
        let so_far = |lane: &Lane| {
            let mut progress = lane.progress()?.clone();
            if self.clock.expansions() < lane.expanded() {
                progress
                    .history
                    .retain(|sample| sample.expanded <= self.clock.expansions());
                progress.expanded_at.clear();
            }
            Some((lane.name.clone(), progress))
        };
        let shown: Vec<_> = self.lanes(cx).iter().filter_map(so_far).collect();
        let lanes: Vec<_> = shown
            .iter()
            .map(|(name, progress)| (name.clone(), progress))
            .collect();
        let charts =
            race::charts(&lanes).map(|chart| if self.linear { chart.linear() } else { chart });
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.horizontal(|ui| {
            ui.scope(|ui| {
                // A menu cuts its text only at the edge of its `Ui`.
                ui.set_max_width(ui.available_width() - BESIDE_PLOT_MENU);
                let menu = egui::ComboBox::from_id_salt("plot")
                    .truncate()
                    .width(ui.available_width());
                let title = |number: usize| charts[number].title;
                menu.show_index(ui, &mut self.chart, charts.len(), title)
                    .accessible_name("Plot");
            });
            let mut logarithmic = !self.linear;
            ui.checkbox(&mut logarithmic, "Log")
                .on_hover_text("Logarithmic scales");
            self.linear = !logarithmic;
            plot::export(ui, &charts[self.chart], cx);
        });
        plot::show(ui, &charts[self.chart], ui.available_height());
    }
}

fn reports<'a>(lanes: &'a [Lane]) -> Vec<(String, &'a Report)> {
    let named = |lane: &'a Lane| Some((lane.name.clone(), lane.report()?));
    lanes.iter().filter_map(named).collect()
}

impl Page for Race {
    fn centre(&mut self, ui: &mut Ui, cx: &mut PageContext) {
        self.refresh(ui, cx);
        if cx.puzzle().is_err() {
            return widgets::not_a_puzzle_yet(ui, cx);
        }
        ui.horizontal(|ui| self.toolbar(ui, cx));
        self.run_clock(ui, cx);
        let sentence = (ui.available_height() / 7.0).clamp(SENTENCE[0], SENTENCE[1]);
        let room = ui.available_height() - sentence - GAP;
        let height = if self.shows_figures || self.uncompared(cx).is_some() {
            room - DETAILS - GAP
        } else {
            room
        };
        egui::ScrollArea::vertical()
            .auto_shrink(false)
            .show(ui, |ui| {
                self.show_lanes(ui, height, cx);
                let (_, rect) = ui.allocate_space(vec2(ui.available_width(), sentence));
                diagram::card_at(ui, rect, "sentence", |ui| self.sentence(ui, cx));
                self.compare_nearer(ui, cx);
                if self.shows_figures {
                    self.details(ui, cx);
                }
            });
    }

    fn hint(&self, _: &PageContext) -> &'static str {
        "The lanes are shown in step, by expansions. Drag the slider to go back, and click a lane \
         to look inside it."
    }

    fn puzzle_changed(&mut self, _: &Workspace) {
        self.clear();
    }

    fn run(&mut self, cx: &mut PageContext) {
        self.clear();
        if cx.make_way_for_search().is_none() {
            return;
        }
        self.clock = RaceClock::started();
        let limits = race::lane_limits(cx.search_limits(), cx.lanes.len());
        let workers = cx.search_workers("A race").with_role(Role::Lane);
        for method in &cx.lanes {
            let mut search = SearchTask::default();
            search.search(method, limits, &workers, cx);
            self.searches.push(search);
        }
    }

    fn bookmark(&self, workspace: &Workspace) -> Option<Bookmark> {
        let runs = self.runs(workspace);
        (!runs.is_empty()).then(|| Bookmark {
            view: SceneView::Race,
            methods: workspace.lanes.clone(),
            step: self.clock.expansions() as usize,
            is_quick: runs.into_iter().all(SearchRun::was_quick),
        })
    }

    fn go_to(&mut self, bookmark: Bookmark, cx: &mut PageContext) {
        if bookmark.is_quick {
            self.run(cx);
            self.clock = RaceClock::paused_at(bookmark.step as u64);
        }
    }
}
