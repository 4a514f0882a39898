//! A scene with its searches run, ready to be stepped through.

use std::ops::RangeInclusive;

use itertools::Itertools;
use strum::VariantArray;

use super::{Holding, LessonScene, Question, SceneView, growth};
use crate::explain::race::{self, Replay};
use crate::explain::state_graph::StateGraph;
use crate::explain::steps::{
    MAX_EXPANSIONS, Prediction, QuestionKind, RecordedSearch, Stop, Stride,
};
use crate::puzzle::{Move, Puzzle, Report, Request, RunError, new_monitor};
use crate::search::{Control, Halt, Limits};
use crate::study::chart::Chart;
use crate::study::forecast::Forecasting;
use crate::study::record::method;

/// How many expansions past a scene's end are recorded, so that its question can come up.
const STEPS_FOR_A_QUESTION: u64 = 500;

/// One search of a scene, with its current stop.
pub(crate) struct Track {
    pub(crate) name: String,
    pub(crate) recorded: RecordedSearch,
    stops: Vec<Stop>,
    pub(crate) stop: Stop,
    /// How many nodes the search has reached by the end of the scene.
    pub(crate) nodes: usize,
}

impl Track {
    /// Records a search as far as a scene goes, and some way past that for its question.
    fn record(
        name: String,
        puzzle: &Puzzle,
        request: &Request,
        scene: &LessonScene,
        control: &Control,
    ) -> Result<Self, RunError> {
        let wanted = (scene.step as u64).saturating_add(scene.steps as u64 + STEPS_FOR_A_QUESTION);
        let recorded =
            RecordedSearch::record(puzzle, request, wanted.min(MAX_EXPANSIONS), control)?;
        Ok(Self {
            name,
            stops: recorded.stops(Stride::Decision),
            recorded,
            stop: Stop::default(),
            nodes: 0,
        })
    }

    /// The first stop from `first` on where a question of this kind makes sense, and the question.
    fn first_question(&mut self, kind: QuestionKind, first: usize) -> Option<(usize, Prediction)> {
        (first..self.stops.len() - 1).find_map(|number| {
            let (now, next) = (self.stops[number], self.stops[number + 1]);
            Some((number, self.recorded.predict(kind, now, next)?))
        })
    }

    fn stop_at(&self, number: usize) -> Stop {
        self.stops[number.min(self.stops.len() - 1)]
    }
}

pub(crate) enum Content {
    Puzzle(Vec<Move>),
    Trees(Vec<Track>),
    Race(Vec<(String, Report, Option<Replay>)>),
    Graph(StateGraph),
    Growth(Chart),
    Memory(Vec<Holding>),
    Text,
}

/// So many `steps` from `first` on, as far as they come before `last`.
fn span(first: usize, steps: usize, last: usize) -> RangeInclusive<usize> {
    first.min(last)..=first.saturating_add(steps).min(last)
}

/// What a scene shows, and the moment of it that each of the scene's steps stands at.
type Staging = Result<(Content, Vec<usize>), RunError>;

/// Runs the searches of one scene, in the way that its view needs.
struct Searches<'a> {
    scene: &'a LessonScene,
    puzzle: &'a Puzzle,
    limits: Limits,
    control: &'a Control,
}

impl Searches<'_> {
    /// Each search with its name, which has the heuristic too where an algorithm comes twice.
    fn named(&self) -> impl Iterator<Item = (String, Request)> {
        let all = &self.scene.searches;
        all.iter().map(|search| {
            let alike = all
                .iter()
                .filter(|other| other.algorithm == search.algorithm);
            let name = match alike.count() {
                1 => search.algorithm.title().to_owned(),
                _ => method(
                    search.algorithm,
                    search.heuristic_for(self.puzzle.kind()).as_ref(),
                ),
            };
            (
                name,
                Request {
                    limits: self.limits,
                    ..search.clone()
                },
            )
        })
    }

    fn solve(&self, request: &Request) -> Result<Report, RunError> {
        Ok(Forecasting::new(self.puzzle, request, false).solve(self.control, |_| ())?)
    }

    fn solution(&self) -> Staging {
        let Self {
            scene,
            puzzle,
            limits,
            control,
        } = *self;
        let moves = match self.named().next() {
            _ if scene.step == 0 && scene.steps == 0 => Vec::new(),
            Some((_, request)) => self.solve(&request)?.moves,
            None => puzzle
                .shortest(&mut new_monitor(limits, control))
                .map_err(Halt::from)?
                .unwrap_or_default(),
        };
        let moments = span(scene.step, scene.steps, moves.len()).collect();
        Ok((Content::Puzzle(moves), moments))
    }

    /// Sets `prediction` to the scene's question on the first search, if that comes up.
    fn trees(&self, prediction: &mut Option<Prediction>) -> Staging {
        let Self {
            scene,
            puzzle,
            control,
            ..
        } = *self;
        let record = |(name, request)| Track::record(name, puzzle, &request, scene, control);
        let mut tracks: Vec<Track> = self.named().map(record).try_collect()?;
        let last = tracks
            .iter()
            .map(|track| track.stops.len() - 1)
            .max()
            .unwrap_or(0);
        let asked = match (&scene.question, tracks.first_mut()) {
            (&Some(Question::OnTheSearch(kind)), Some(track)) => {
                track.first_question(kind, scene.step)
            }
            _ => None,
        };
        let moments = match asked {
            Some((first, _)) => span(first, scene.steps.max(1), last),
            None => span(scene.step, scene.steps, last),
        };
        *prediction = asked.map(|(_, prediction)| prediction);
        for track in &mut tracks {
            track.nodes = track
                .recorded
                .nodes_seen(track.stop_at(*moments.end()).done);
        }
        Ok((Content::Trees(tracks), moments.collect()))
    }

    fn race(&self) -> Staging {
        let Self {
            scene,
            puzzle,
            control,
            ..
        } = *self;
        let (mut lanes, mut last) = (Vec::new(), 0);
        for (name, request) in self.named() {
            let report =
                race::run_lane(Forecasting::new(puzzle, &request, false), control, |_| ())?;
            let expanded = report.progress.counters.expanded;
            lanes.push((
                name,
                report,
                Replay::record(puzzle, &request, expanded, control),
            ));
            last = last.max(expanded as usize);
        }
        let first = scene.step.min(last);
        let moment = |step| first + (last - first) * step / scene.steps.max(1);
        let moments = (0..=scene.steps).map(moment).dedup().collect();
        Ok((Content::Race(lanes), moments))
    }

    fn memory(&self) -> Staging {
        let holding = |(name, request)| self.solve(&request).map(|run| Holding::of(name, &run));
        Ok((
            Content::Memory(self.named().map(holding).try_collect()?),
            vec![0],
        ))
    }
}

pub(crate) struct Staged {
    pub(crate) scene: LessonScene,
    pub(crate) content: Content,
    /// The moves, decisions, expansions or layers that each step shows.
    moments: Vec<usize>,
    /// The current step, its entry in `moments`, and a sentence about the step for each search.
    pub(crate) step: usize,
    pub(crate) moment: usize,
    pub(crate) sentences: Vec<String>,
    prediction: Option<Prediction>,
}

/// The kinds of question that make sense somewhere in a scene's search, from its first step on.
pub(crate) fn questions_that_come_up(
    scene: &LessonScene,
    limits: Limits,
    control: &Control,
) -> Result<Vec<QuestionKind>, RunError> {
    let (SceneView::Tree, Some(puzzle), Some(search)) =
        (scene.view, &scene.puzzle, scene.searches.first())
    else {
        return Ok(Vec::new());
    };
    let request = Request {
        limits,
        ..search.clone()
    };
    let mut track = Track::record(String::new(), puzzle, &request, scene, control)?;
    let kinds = QuestionKind::VARIANTS.iter().copied();
    Ok(kinds
        .filter(|&kind| track.first_question(kind, scene.step).is_some())
        .collect())
}

impl Staged {
    pub(crate) fn of(
        scene: &LessonScene,
        limits: Limits,
        control: &Control,
    ) -> Result<Self, RunError> {
        let mut staged = Self {
            scene: scene.clone(),
            content: Content::Text,
            moments: vec![0],
            step: 0,
            moment: 0,
            sentences: Vec::new(),
            prediction: None,
        };
        if let Some(puzzle) = &scene.puzzle {
            staged.run_searches(puzzle, limits, control)?;
        }
        if let Some(Question::Own(own)) = &scene.question {
            staged.prediction = own.prediction().ok();
        }
        if staged.prediction.is_some() && staged.moments.len() == 1 {
            // The answer needs a step of its own.
            staged.moments.push(staged.moments[0]);
        }
        control.check()?;
        staged.go_to(0);
        Ok(staged)
    }

    /// Sets the content, its moments and any question on the search.
    fn run_searches(
        &mut self,
        puzzle: &Puzzle,
        limits: Limits,
        control: &Control,
    ) -> Result<(), RunError> {
        let scene = &self.scene;
        let searches = Searches {
            scene,
            puzzle,
            limits,
            control,
        };
        (self.content, self.moments) = match scene.view {
            SceneView::Puzzle => searches.solution()?,
            SceneView::Tree => searches.trees(&mut self.prediction)?,
            SceneView::Race => searches.race()?,
            SceneView::Graph => {
                let graph = StateGraph::of(puzzle);
                let moments = span(scene.step, scene.steps, graph.depth()).collect();
                (Content::Graph(graph), moments)
            }
            SceneView::Growth => (Content::Growth(growth::chart()), vec![0]),
            SceneView::Memory => searches.memory()?,
            SceneView::Text => (Content::Text, vec![0]),
        };
        Ok(())
    }

    /// The caption, or for a scene without one, a few words on what it shows. `None` if the scene
    /// has nothing to say at any step.
    pub(crate) fn caption(&self) -> Option<String> {
        if !self.scene.caption.trim().is_empty() {
            return Some(self.scene.caption.clone());
        }
        let has_words = self.last_step() > 0 || !self.sentences.is_empty();
        (has_words && self.scene.puzzle.is_some()).then(|| self.scene.description() + ".")
    }

    pub(crate) fn has_question(&self) -> bool {
        self.prediction.is_some()
    }

    pub(crate) fn last_step(&self) -> usize {
        self.moments.len() - 1
    }

    /// The scene's question, while the scene is at its first step.
    pub(crate) fn prediction(&self) -> Option<&Prediction> {
        self.prediction.as_ref().filter(|_| self.step == 0)
    }

    pub(crate) fn go_to(&mut self, step: usize) {
        self.step = step.min(self.last_step());
        let moment = self.moments[self.step];
        self.moment = moment;
        self.sentences = match &mut self.content {
            Content::Puzzle(moves) => moves[..moment]
                .last()
                .map(|step| format!("Move {moment}: {}.", step.in_words()))
                .into_iter()
                .collect(),
            Content::Trees(tracks) => {
                let tell = |track: &mut Track| {
                    track.stop = track.stop_at(moment);
                    let sentence = track.recorded.sentence(track.stop.step);
                    track.recorded.seek(track.stop.done);
                    sentence
                };
                let sides = if tracks.len() == 2 {
                    ["Left: ", "Right: "]
                } else {
                    [""; 2]
                };
                let sentences = tracks.iter_mut().map(tell).zip(sides);
                sentences
                    .map(|(sentence, side)| format!("{side}{sentence}"))
                    .collect()
            }
            Content::Race(lanes) => {
                for replay in lanes.iter_mut().flat_map(|(.., replay)| replay) {
                    replay.go_to(moment as u64);
                }
                let reports = lanes
                    .iter()
                    .map(|(name, report, _)| (name.clone(), report))
                    .collect_vec();
                let is_over = reports
                    .iter()
                    .all(|(_, report)| report.progress.counters.expanded <= moment as u64);
                is_over
                    .then(|| race::outcome(&reports))
                    .into_iter()
                    .collect()
            }
            Content::Graph(graph) => vec![graph.within(moment).verdict().1],
            Content::Growth(_) | Content::Memory(_) | Content::Text => Vec::new(),
        };
        if let Some(Question::Own(own)) = &self.scene.question
            && self.has_question()
            && self.step == 1
        {
            self.sentences.insert(0, own.answer());
        }
    }
}
