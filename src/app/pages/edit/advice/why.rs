//! Explains why a board has no solution: where the tokens can stop, and which changes would make it
//! solvable.

use std::sync::Arc;

use eframe::egui::{self, Ui};
use itertools::Itertools;

use super::offer;
use crate::app::model::{Task, TaskHandle, Tone, background_limits};
use crate::app::widgets::{self, PageContext};
use crate::picture::board::Grid;
use crate::picture::{Colours, Mark, Pen};
use crate::puzzle::new_monitor;
use crate::search::{Halt, Role};
use crate::slide::reach::Reach;
use crate::slide::variants::{Fixes, Variant};
use crate::slide::{Board, Layout, Region};

/// The seconds for listing the positions, and for trying the changes.
const REACH_SECONDS: u64 = 4;
const FIXES_SECONDS: u64 = 20;
/// On smaller squares than this, the fixes get no number.
const SMALLEST_NUMBERED: f32 = 18.0;

#[derive(Default)]
pub(super) struct Why {
    is_open: bool,
    task: Task<Board, (), Evidence>,
}

#[derive(Clone, Default)]
struct Evidence {
    /// The sentence on the positions, and the squares where a token can stop, joined along rows.
    reach: Option<(String, Arc<[Region]>)>,
    fixes: Option<Fixes>,
}

fn gather(board: &Board, handle: &TaskHandle<Evidence>) -> Result<(), Halt> {
    let monitor = &mut new_monitor(background_limits(REACH_SECONDS), &handle.control);
    let reach = Reach::of(board, monitor)?;
    let squares = reach
        .stops(board)
        .map(|square| Region::spanning(square, square));
    let runs = squares.coalesce(|run, next| {
        let is_next = next.corner.y == run.corner.y && next.corner.x == run.last().x + 1;
        is_next
            .then(|| Region::spanning(run.corner, next.corner))
            .ok_or((run, next))
    });
    let shown = (reach.in_words(board), runs.collect());
    handle.update(|evidence| evidence.reach = Some(shown));
    let tell = |fixes: &Fixes| handle.update(|evidence| evidence.fixes = Some(fixes.clone()));
    tell(&Fixes::find(
        board,
        &reach,
        background_limits(FIXES_SECONDS),
        &handle.control,
        tell,
    )?);
    Ok(())
}

impl Why {
    /// Shows the explanation and the fixes, and returns the fix that is pointed at.
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        board: &Board,
        cx: &mut PageContext,
    ) -> Option<Variant> {
        let button = widgets::primary(ui, if self.is_open { "Hide why" } else { "Why?" });
        self.is_open ^= button
            .on_hover_text(
                "Show where the tokens can stop, and each single change that makes it TRUE",
            )
            .clicked();
        if !self.is_open {
            self.task.clear();
            return None;
        }
        let workers = cx.workers.with_role(Role::Background);
        let run = self
            .task
            .get_or_start(board.clone(), &workers, |board, handle| {
                // `gather` fails only when the task is cancelled, and then nobody wants the result.
                gather(&board, handle).ok();
            });
        let Evidence { reach, fixes } = run.progress();
        let positions = reach
            .as_ref()
            .map(|(words, _)| format!("{words} Those are shaded."));
        Tone::Plain.label(ui, positions.unwrap_or("Listing the positions…".to_owned()));
        let fixes = fixes.as_ref()?;
        let more = if run.is_running() {
            " Still trying…"
        } else if fixes.found.is_empty() {
            ""
        } else {
            " Each tag on the board shows the optimum that its change gives."
        };
        Tone::Plain.label(ui, format!("{}{more}", fixes.in_words()));
        let mut pointed = None;
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 3.0;
            ui.spacing_mut().button_padding.y = 2.0;
            let list = egui::ScrollArea::vertical()
                .id_salt("fixes")
                .max_height(6.5 * (offer::ROW + 3.0));
            list.show_rows(ui, offer::ROW, fixes.found.len(), |ui, rows| {
                for fix in &fixes.found[rows] {
                    pointed = offer::row(ui, fix, board, cx).or(pointed.take());
                }
            });
        });
        pointed
    }

    /// The shading of the squares where a token can stop. With `numbered`, each fix is labelled
    /// with the optimum that it would give.
    pub(super) fn marks(
        &mut self,
        grid: &Grid,
        layout: &Layout,
        numbered: bool,
        colours: &Colours,
    ) -> Vec<Mark> {
        let Some((_, run)) = self.task.latest().filter(|(board, _)| ***board == *layout) else {
            return Vec::new();
        };
        let Evidence { reach, fixes } = run.progress();
        let runs = reach
            .iter()
            .flat_map(|(_, runs)| runs.iter().map(|&run| grid.region(run)));
        let shade = |rect| Mark::filled(rect, 0.0, colours.accent.gamma_multiply(0.22));
        let mut marks = runs
            .filter(|rect| rect.intersects(grid.visible))
            .map(shade)
            .collect_vec();
        let fixes = fixes
            .iter()
            .filter(|_| numbered)
            .flat_map(|fixes| &fixes.found);
        for fix in fixes {
            let centre = grid.shape(fix.changes[0].obstruction).center();
            let radius = (grid.cell * 0.2).clamp(3.0, 12.0);
            // A square tag, so that it is not taken for a token.
            let tag = egui::Rect::from_center_size(centre, egui::Vec2::splat(2.0 * radius));
            marks.push(Mark::Box(
                tag,
                3.0,
                colours.panel,
                Pen::new(1.0, colours.accent),
            ));
            if grid.cell >= SMALLEST_NUMBERED {
                marks.push(Mark::bold(centre, radius * 1.15, fix.moves, colours.text));
            }
        }
        marks
    }
}
