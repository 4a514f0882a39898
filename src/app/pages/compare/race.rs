//! Race: two to six searches of the open puzzle, side by side.

use eframe::egui::{self, RichText, Ui, vec2};

use crate::app::canvas::{Canvas, Handling};
use crate::app::model::{Action, Activity, Clock, Method, Purpose, Search, Tone};
use crate::app::pages::Page;
use crate::app::widgets;
use crate::app::widgets::{PageContext, choices, meters, plot, tables, transport};
use crate::picture::{Colours, Route, Scene};
use crate::puzzle::Report;
use crate::study::chart::Chart;
use crate::study::race;

const NARROWEST_LANE: f32 = 136.0;

#[derive(Default)]
pub(crate) struct Race {
    /// What the lanes were made for.
    methods: Vec<Method>,
    pub(crate) lanes: Vec<Lane>,
    /// All the solutions play by this one.
    clock: Clock,
    linear: bool,
}

pub(crate) struct Lane {
    name: String,
    pub(crate) search: Option<Search>,
    route: Route,
    canvas: Canvas,
}

impl Race {
    fn line_up(&mut self, cx: &PageContext) {
        let route = Route::standing_at(cx.draft().start());
        let lane = |name: String| Lane {
            canvas: Canvas::new(&format!("Lane {name}"), cx.kind()),
            name,
            search: None,
            route: route.clone(),
        };
        *self = Self {
            methods: cx.lanes.clone(),
            lanes: cx.lane_names().into_iter().map(lane).collect(),
            clock: Clock::default(),
            linear: self.linear,
        };
    }

    fn searches(&self) -> impl Iterator<Item = &Search> {
        self.lanes.iter().filter_map(|lane| lane.search.as_ref())
    }

    fn is_running(&self) -> bool {
        self.searches().any(|search| search.job.is_running())
    }

    fn charts(&self) -> [Chart; 4] {
        let lanes: Vec<_> = self
            .lanes
            .iter()
            .filter_map(|lane| Some((lane.name.clone(), &lane.search.as_ref()?.progress)))
            .collect();
        race::charts(&lanes).map(|chart| if self.linear { chart.linear() } else { chart })
    }

    /// The best in each column is marked. Only a lane that answered can be the best.
    fn table(&self, ui: &mut Ui) {
        type Column = (&'static str, fn(&Report) -> Option<(f64, String)>);
        const COLUMNS: [Column; 7] = [
            ("Length", |report| {
                report
                    .length()
                    .map(|length| (length as f64, length.to_string()))
            }),
            ("Expanded", |report| {
                Some((
                    report.progress.counters.expanded as f64,
                    (meters::EXPANDED.read)(&report.progress),
                ))
            }),
            ("Generated", |report| {
                Some((
                    report.progress.counters.generated as f64,
                    (meters::GENERATED.read)(&report.progress),
                ))
            }),
            ("Queue", |report| {
                Some((
                    report.progress.counters.max_queue as f64,
                    (meters::QUEUE.read)(&report.progress),
                ))
            }),
            ("Memory", |report| {
                Some((
                    report.progress.peak_bytes as f64,
                    (meters::MEMORY.read)(&report.progress),
                ))
            }),
            ("Time", |report| {
                Some((
                    report.progress.search_time.as_secs_f64(),
                    (meters::TIME.read)(&report.progress),
                ))
            }),
            ("Branching", |report| {
                race::effective_branching(report.progress.counters.generated, report.length()?)
                    .map(|factor| (factor, format!("{factor:.2}")))
            }),
        ];
        let answered = || {
            self.searches()
                .filter_map(Search::report)
                .filter(|report| report.status.is_answer())
        };
        let best = COLUMNS.map(|(_, read)| {
            answered()
                .filter_map(read)
                .map(|(value, _)| value)
                .min_by(f64::total_cmp)
        });
        let headings: Vec<_> = std::iter::once("Lane")
            .chain(COLUMNS.map(|(heading, _)| heading))
            .collect();
        tables::grid(ui, "results", &headings, |ui| {
            for lane in &self.lanes {
                ui.label(&lane.name);
                let report = lane.search.as_ref().and_then(Search::report);
                for ((_, read), best) in COLUMNS.into_iter().zip(best) {
                    ui.label(
                        match report
                            .and_then(|report| Some((report.status.is_answer(), read(report)?)))
                        {
                            Some((true, (value, text))) if Some(value) == best => {
                                Tone::Good.text(ui, format!("{text} •")).monospace()
                            }
                            Some((true, (_, text))) => RichText::new(text).monospace(),
                            Some((false, (_, text))) => {
                                RichText::new(format!("({text})")).monospace().weak()
                            }
                            None => RichText::new("–").weak(),
                        },
                    );
                }
                ui.end_row();
            }
        });
        for lane in &self.lanes {
            if let Some(explanation) = lane.search.as_ref().and_then(Search::explanation) {
                Tone::Plain.label(ui, format!("{}: {explanation}", lane.name));
            }
        }
        let key = "• marks the best. Figures in brackets are of runs that did not finish. Branching is the effective branching factor.";
        ui.label(RichText::new(key).small().weak());
    }
}

impl Lane {
    fn show(&mut self, ui: &mut Ui, number: usize, at: f32, cx: &PageContext) {
        ui.set_width(ui.available_width());
        ui.spacing_mut().item_spacing.y = 3.0;
        ui.add(
            egui::Label::new(
                RichText::new(&self.name)
                    .size(15.0)
                    .color(Colours::of(ui).series(number)),
            )
            .truncate(),
        );
        let (tone, headline) = self
            .search
            .as_ref()
            .map_or((Tone::Quiet, "Ready".to_owned()), Search::headline);
        let status = ui.add(egui::Label::new(tone.text(ui, headline)).truncate());
        let explanation = self.search.as_ref().and_then(Search::explanation);
        explanation
            .iter()
            .for_each(|explanation| drop(status.clone().on_hover_text(explanation)));
        let (_, rect) = ui.allocate_space(vec2(
            ui.available_width(),
            ui.available_width().min(ui.clip_rect().height() * 0.27),
        ));
        self.canvas.follows = cx.settings.follow;
        self.canvas.show_in(
            ui,
            rect,
            &Scene::new(&cx.draft().sketch, &self.route, at).with_trail(4),
            Handling::Glance,
        );
        let playing = (at.ceil() as usize).min(self.route.moves().len());
        let words = playing
            .checked_sub(1)
            .map(|index| format!("{playing}. {}", self.route.moves()[index].in_words()));
        ui.add(
            egui::Label::new(RichText::new(words.or(explanation).unwrap_or_default()).size(13.0))
                .truncate(),
        );
        let progress = self
            .search
            .as_ref()
            .map(|search| search.progress.clone())
            .unwrap_or_default();
        meters::show(
            ui,
            &[
                meters::EXPANDED,
                meters::QUEUE,
                meters::BOUND,
                meters::TIME,
                meters::SETUP,
            ],
            &progress,
        );
    }
}

impl Page for Race {
    fn side(&mut self, ui: &mut Ui, cx: &mut PageContext) {
        choices::lanes(ui, cx);
        widgets::fold(ui, "Limits", false, |ui| choices::shared_limits(ui, cx));
        ui.horizontal(|ui| {
            widgets::run_button(ui, "Start", cx.why_not_run(true), cx);
            let paused = self.searches().any(|search| search.job.is_paused());
            if let Some(paused) = widgets::pause_and_stop(ui, self.is_running(), paused, cx) {
                self.searches()
                    .for_each(|search| search.job.set_paused(paused));
            }
        });
        widgets::section(ui, "Plots");
        let mut logarithmic = !self.linear;
        ui.checkbox(&mut logarithmic, "Logarithmic scale");
        self.linear = !logarithmic;
        if self.searches().next().is_some() {
            ui.menu_button("Export a plot as SVG", |ui| {
                for chart in self.charts() {
                    if ui.button(chart.title).clicked() {
                        let name = format!("{}.svg", chart.title.to_lowercase().replace(' ', "-"));
                        cx.send(Action::AskForPath(Purpose::Export {
                            name,
                            text: chart.svg(),
                        }));
                    }
                }
            });
        }
        widgets::section(ui, "A fair race");
        Tone::Quiet.label(ui, "The lanes share the memory evenly. Each is timed only while it has a core, and tables are timed apart, as setup.");
    }

    fn centre(&mut self, ui: &mut Ui, cx: &mut PageContext) {
        if self.methods != cx.lanes {
            self.line_up(cx);
        }
        let keys = cx.canvas.has_keys(ui);
        transport::bar(ui, &mut self.clock, keys, cx);
        egui::ScrollArea::vertical()
            .auto_shrink(false)
            .show(ui, |ui| {
                let fit = ((ui.available_width() / NARROWEST_LANE) as usize).max(1);
                let across = self.lanes.len().div_ceil(self.lanes.len().div_ceil(fit));
                for (row, lanes) in self.lanes.chunks_mut(across).enumerate() {
                    ui.columns(across, |columns| {
                        for ((number, lane), ui) in (row * across..).zip(lanes).zip(columns) {
                            widgets::card(ui).show(ui, |ui| {
                                ui.vertical(|ui| lane.show(ui, number, self.clock.at, cx))
                            });
                        }
                    });
                }
                if self.searches().next().is_none() {
                    return;
                }
                if !self.is_running() {
                    widgets::card(ui).show(ui, |ui| {
                        ui.set_width(ui.available_width());
                        self.table(ui);
                    });
                }
                let across = if ui.available_width() > 560.0 { 2 } else { 1 };
                for charts in self.charts().chunks(across) {
                    ui.columns(across, |columns| {
                        for (chart, ui) in charts.iter().zip(columns) {
                            widgets::card(ui)
                                .show(ui, |ui| ui.vertical(|ui| plot::show(ui, chart, 170.0)));
                        }
                    });
                }
            });
    }

    fn hint(&self, _: &PageContext) -> &'static str {
        "Pick an algorithm and a heuristic for each lane, and press Start. The plots are under the lanes."
    }

    fn receive(&mut self, cx: &mut PageContext) {
        for lane in &mut self.lanes {
            let Some(search) = lane
                .search
                .as_mut()
                .and_then(|search| search.receive().then_some(search))
            else {
                continue;
            };
            let solved = search.report().filter(|report| report.length().is_some());
            if let (Some(Report { moves, .. }), Ok(puzzle)) = (solved, cx.puzzle()) {
                lane.route = Route::of(puzzle, moves);
                // A late finisher starts them all again, so that they are in step.
                self.clock = Clock::over(self.clock.length.max(moves.len()));
                self.clock.play();
            }
        }
    }

    fn puzzle_changed(&mut self, cx: &PageContext) {
        self.line_up(cx);
    }

    fn run(&mut self, cx: &mut PageContext) {
        let Some(puzzle) = cx.start_run() else { return };
        self.line_up(cx);
        let limits = race::lane_limits(cx.limit_choice.limits(), self.lanes.len());
        for (lane, method) in self.lanes.iter_mut().zip(&cx.lanes) {
            lane.search = Some(Search::start(
                &puzzle,
                cx.request(method, limits),
                &cx.workers,
            ));
        }
    }

    fn stop(&mut self) {
        self.searches().for_each(|search| search.job.stop());
    }

    fn activity(&self) -> Option<Activity> {
        Activity::brief(self.is_running(), "A race")
    }
}
