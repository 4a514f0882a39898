//! A lesson as slides, with a page for each step.

use emath::{Pos2, Rect, Vec2, pos2, vec2};
use itertools::Itertools;

use super::paper::INK;
use crate::explain::lesson::{Lesson, Staged};
use crate::format::Error;
use crate::picture::fonts::{shortened, wrapped};
use crate::picture::mark::{Mark, Page};
use crate::picture::{export, lesson};
use crate::search::{Control, Limits};

const SIZE: Vec2 = vec2(1120.0, 630.0);
const MARGIN: f32 = 28.0;

pub(crate) fn pdf(lesson: &Lesson, limits: Limits, control: &Control) -> Result<Vec<u8>, Error> {
    let mut pages = Vec::new();
    for (number, scene) in (1..).zip(&lesson.scenes) {
        let mut staged = Staged::of(scene, limits, control)
            .map_err(|error| Error::new(format!("scene {number}: {error}")))?;
        for step in 0..=staged.last_step() {
            staged.go_to(step);
            pages.push(slide(
                &lesson.title,
                &format!(
                    "{}. Scene {number} of {}",
                    scene.puzzle.name(),
                    lesson.scenes.len()
                ),
                &staged,
            ));
        }
    }
    if pages.is_empty() {
        return Err(Error::new("the lesson has no scenes"));
    }
    export::pdf(pages).map_err(Error::new)
}

fn slide(title: &str, place: &str, staged: &Staged) -> Page {
    let room = Rect::from_min_size(Pos2::ZERO, SIZE).shrink(MARGIN);
    let below = match staged.prediction() {
        Some(prediction) => vec![
            prediction.question.clone(),
            ('a'..)
                .zip(&prediction.guesses)
                .map(|(letter, guess)| format!("({letter}) {}", guess.label))
                .join("     "),
        ],
        None => staged.sentences.clone(),
    };
    let lines = |size: f32| {
        let caption = wrapped(&staged.scene.caption, size, room.width())
            .into_iter()
            .map(|line| (line, INK.text));
        caption
            .chain(
                below
                    .iter()
                    .flat_map(|text| wrapped(text, size, room.width()))
                    .map(|line| (line, INK.accent)),
            )
            .collect_vec()
    };
    // A long caption is set smaller, so that it takes about a third of the page at most.
    let size = 19.0 * (8.0 / lines(19.0).len() as f32).sqrt().min(1.0);
    let lines = lines(size);
    let top = room.bottom() - 1.35 * size * lines.len().max(4) as f32;

    let picture = room.with_min_y(room.top() + 30.0).with_max_y(top - 8.0);
    let mut marks = lesson::draw(staged, picture, INK);
    marks.push(Mark::caption(
        room.left_top() + vec2(0.0, 4.0),
        22.0,
        shortened(title, 22.0, 640.0),
        INK.text,
    ));
    marks.push(Mark::aligned(
        room.right_top() + vec2(0.0, 4.0),
        emath::Align::Max,
        14.0,
        shortened(place, 14.0, 400.0),
        INK.quiet,
    ));
    marks.extend((0_u16..).zip(lines).map(|(row, (line, ink))| {
        Mark::caption(
            pos2(room.left(), top + 1.35 * size * (f32::from(row) + 0.5)),
            size,
            line,
            ink,
        )
    }));
    Page { size: SIZE, marks }
}
