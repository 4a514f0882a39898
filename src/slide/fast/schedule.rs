//! Shares the effort between proving and finding.
//!
//! The prover always runs. The helpers get a small part of what it has spent, and a larger part once it is
//! clear that the proof will take a while. So no helper can hold up a board that is easy to prove.

use super::backward::Backward;
use super::bulk::{Prover, Step};
use super::greedy::Greedy;
use super::novelty::Novelty;
use super::shorten::Shorten;
use super::worker::{Answer, Effort, Helper, News, Proof, TURN, Task};
use crate::search::{Halt, Monitor, Stopped};
use crate::slide::Slide;
use crate::slide::packing::Packed;

/// The prover's effort after which the helpers get more than it does: far more, until there is a solution.
const PATIENCE: Effort = 700_000_000;

/// What the caller wants to know.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Wish {
    Shortest,
    Any,
    /// The shortest, if it has at most this many moves. If it has more, the answer means nothing.
    Within(u32),
}

/// A helper, and what it has had.
struct Account<'a> {
    helper: Box<dyn Helper + 'a>,
    /// Its part of the helpers' effort, relative to the others'.
    share: Effort,
    spent: Effort,
    bytes: usize,
}

pub(super) struct Schedule<'a, State: Packed> {
    wish: Wish,
    is_pair: bool,
    /// `None` once it has run out of memory. The helpers may still find something then.
    prover: Option<Prover<'a, State>>,
    helpers: Vec<Account<'a>>,
    helpers_spent: Effort,
    best: Option<Vec<Slide>>,
}

impl<'a, State: Packed> Schedule<'a, State> {
    pub(super) fn new(task: Task<'a, State>, wish: Wish) -> Self {
        let account = |helper, share| Account {
            helper,
            share,
            spent: 0,
            bytes: 0,
        };
        let mut helpers = Vec::new();
        let is_pair = task.graph.board.tokens.len() == 2;
        if matches!(wish, Wish::Shortest | Wish::Any) {
            helpers.push(account(Box::new(Novelty::new(task)), 64));
            helpers.push(account(
                Box::new(Greedy::new(task)),
                if is_pair || task.graph.board.needs_every_target() {
                    32
                } else {
                    1
                },
            ));
            helpers.push(account(Box::new(Shorten::new(task.graph)), 16));
            helpers.extend(Backward::new(task.graph).map(|helper| account(Box::new(helper), 32)));
        }
        Self {
            wish,
            is_pair,
            prover: Some(Prover::new(task)),
            helpers,
            helpers_spent: 0,
            best: None,
        }
    }

    pub(super) fn run(mut self, monitor: &mut Monitor) -> Result<Answer, Stopped<Slide>> {
        let most_for_a_helper = monitor.bytes_left() / 4;
        let mut prover_bytes = 0;
        loop {
            let turn = match self.next_helper() {
                Some(helper) => self.help(helper, most_for_a_helper, monitor),
                None => self.prove(&mut prover_bytes, monitor),
            };
            match turn {
                Ok(None) => {}
                Ok(Some(answer)) => return Ok(answer),
                Err(halt) => {
                    return Err(Stopped {
                        halt,
                        best: self.best,
                    });
                }
            }
            let is_enough = |best: &mut Vec<Slide>| {
                self.wish == Wish::Any || best.len() as u64 <= monitor.counters().lower_bound
            };
            if let Some(best) = self.best.take_if(is_enough) {
                return Ok(Ok(best));
            }
        }
    }

    /// The helper whose turn it is and what that will cost, unless it is the prover's turn.
    fn next_helper(&self) -> Option<(usize, Effort)> {
        let allowance = self
            .prover
            .as_ref()
            .map_or(Effort::MAX, |prover| match self.wish {
                Wish::Any => 3 * prover.spent(),
                // With two tokens, a helper often settles at once that there is no solution.
                _ if self.is_pair && self.best.is_none() => prover.spent() / 2 + 2 * TURN,
                _ => {
                    prover.spent() / 32
                        + if self.best.is_none() { 20 } else { 2 }
                            * prover.spent().saturating_sub(PATIENCE)
                }
            });
        let ready = self
            .helpers
            .iter()
            .enumerate()
            .filter_map(|(number, account)| {
                let effort = account.helper.next_effort(self.best.as_deref())?;
                Some(((account.spent + effort) / account.share, number, effort))
            });
        let (_, number, effort) = ready.min()?;
        (self.helpers_spent + effort <= allowance).then_some((number, effort))
    }

    fn help(
        &mut self,
        (number, effort): (usize, Effort),
        most_bytes: usize,
        monitor: &mut Monitor,
    ) -> Result<Option<Answer>, Halt> {
        monitor.check()?;
        let account = &mut self.helpers[number];
        account.spent += effort;
        self.helpers_spent += effort;
        let best = self.best.as_deref();
        let turn = monitor.tracking(&mut account.bytes, |monitor| {
            account.helper.take_turn(best, monitor)
        });
        match turn {
            Ok(News::Refuted(proof)) => return Ok(Some(Err(proof))),
            Ok(News::Found(slides)) if best.is_none_or(|best| slides.len() < best.len()) => {
                monitor.note_solution(slides.len());
                self.best = Some(slides);
            }
            Ok(News::Found(_) | News::Nothing) if account.bytes <= most_bytes => {}
            Ok(_) | Err(Halt::MemoryLimit) => {
                monitor.release_memory(self.helpers.remove(number).bytes)
            }
            Err(halt) => return Err(halt),
        }
        Ok(None)
    }

    fn prove(&mut self, bytes: &mut usize, monitor: &mut Monitor) -> Result<Option<Answer>, Halt> {
        let prover = self.prover.as_mut().ok_or(Halt::MemoryLimit)?;
        let too_long = match (self.wish, &self.best) {
            (Wish::Within(most), _) => most.saturating_add(1),
            (_, Some(best)) => best.len() as u32,
            (_, None) => u32::MAX,
        };
        match monitor.tracking(bytes, |monitor| prover.step(too_long, monitor)) {
            Ok(Step::Working) => Ok(None),
            Ok(Step::Solved(slides)) => Ok(Some(Ok(slides))),
            Ok(Step::NoneShorter) => {
                monitor.rule_out_below(self.best.as_ref().map_or(0, Vec::len) as f64);
                Ok(Some(self.best.take().ok_or(Proof::Exhausted)))
            }
            Err(Halt::MemoryLimit) => {
                self.prover = None;
                monitor.release_memory(*bytes);
                Ok(None)
            }
            Err(halt) => Err(halt),
        }
    }
}
