//! The tuned solver for boards like those of Ricochet Robots: up to 256 squares, 3 to 5 tokens, and one
//! token, the *hero*, to bring to a target. The others are *helpers*, and their letters do not matter.
//!
//! It is A* with the relaxed heuristic, done in bulk. The estimate depends only on the hero's square: call it
//! the square's *level*. States are kept in plain lists, one for each depth and hero square, and the lists are
//! made in order of depth plus level. There is no priority queue and no hash table. To make a list, one bitmap
//! with a bit for each set of helpers is filled from that square's earlier lists, used to drop repeats, and
//! wiped. It stays in the cache throughout.

mod moves;

use std::sync::OnceLock;

use itertools::Itertools;

use self::moves::{HelperBitmap, Helpers, MoveTable, bitmap_bytes};
use crate::search::support::parallel::run_in_parallel;
use crate::search::{Bug, Halt, Monitor, Outcome};
use crate::slide::graph::Stops;
use crate::slide::heuristics::relaxed::Relaxed;
use crate::slide::{Board, Slide, Tokens};

/// States between two looks at the monitor.
const CHECK_EVERY: usize = 1 << 14;

/// The tokens for which some target counts. Each gets its chance to be the hero, all in one search.
fn heroes(board: &Board) -> Vec<usize> {
    (0..board.tokens.len())
        .filter(|&token| !board.goals_of(token).is_empty())
        .collect()
}

/// The threads that have room for a bitmap. Under a tight limit, more would leave none for states.
fn threads(board: &Board, monitor: &Monitor) -> usize {
    monitor
        .threads()
        .min(monitor.bytes_left() / 4 / bitmap_bytes(board.area(), board.tokens.len() - 1))
}

/// This solver takes up to 256 squares and 3 to 5 tokens, with one target to reach and the same targets for every hero.
pub(super) fn takes(board: &Board, monitor: &Monitor) -> bool {
    let goals_of = |hero| board.goals_of(hero);
    board.area() <= 256
        && (3..=5).contains(&board.tokens.len())
        && board.needs_one_target()
        && heroes(board).into_iter().map(goals_of).all_equal()
        && threads(board, monitor) > 0
}

pub(super) fn solve(board: &Board, relaxed: &Relaxed, monitor: &mut Monitor) -> Outcome<Slide> {
    match board.tokens.len() {
        3 => solve_with::<2>(board, relaxed, monitor),
        4 => solve_with::<3>(board, relaxed, monitor),
        _ => solve_with::<4>(board, relaxed, monitor),
    }
}

fn solve_with<const N: usize>(
    board: &Board,
    relaxed: &Relaxed,
    monitor: &mut Monitor,
) -> Outcome<Slide> {
    let heroes = heroes(board);
    let threads = threads(board, monitor);
    let split = |tokens: &Tokens, hero: usize| {
        let mut others = (0..).zip(tokens.iter()).filter(|&(token, _)| token != hero);
        let squares = [(); N].map(|()| others.next().map_or(0, |(_, &at)| board.index(at) as u8));
        (board.index(tokens[hero]), Helpers::from(squares))
    };
    let level = |at| relaxed.distance(heroes[0], at).map(|level| level as usize);
    let mut search = Search {
        moves: MoveTable::new(board, &Stops::new(board, monitor)?),
        levels: board.squares().map(level).collect(),
        lists: Vec::new(),
        bitmaps: (0..threads)
            .map(|_| HelperBitmap::new(board.area(), monitor))
            .collect::<Result<_, _>>()?,
    };
    let start_of = |&hero: &usize| split(&board.start(), hero);
    let starts: Vec<_> = heroes.iter().map(start_of).collect();
    let Some(path) = search.run(&starts, monitor)? else {
        return Ok(None);
    };
    let chosen = starts.iter().position(|start| *start == path[0]);
    let hero = heroes[chosen.ok_or(Bug::LostPath)?];
    let slides = board.slides_through(&path[1..], |tokens, state| split(tokens, hero) == **state);
    Ok(Some(slides?))
}

/// The hero's square, and the `N` helpers.
type State<const N: usize> = (usize, Helpers<N>);
/// A list of helper sets for each hero square.
type BySquare<const N: usize> = Vec<Vec<Helpers<N>>>;

struct Search<const N: usize> {
    moves: MoveTable,
    /// Each square's level, or `None` where the hero can never get to a target.
    levels: Vec<Option<usize>>,
    /// The states that have been reached, by depth.
    lists: Vec<BySquare<N>>,
    /// A bitmap for each thread.
    bitmaps: Vec<HelperBitmap<N>>,
}

impl<const N: usize> Search<N> {
    /// The states of a shortest solution.
    fn run(
        &mut self,
        starts: &[State<N>],
        monitor: &mut Monitor,
    ) -> Result<Option<Vec<State<N>>>, Halt> {
        if let Some(&won) = starts.iter().find(|start| self.levels[start.0] == Some(0)) {
            return Ok(Some(vec![won]));
        }
        self.lists.push(vec![Vec::new(); self.levels.len()]);
        starts
            .iter()
            .for_each(|&(hero, helpers)| self.lists[0][hero].push(helpers));
        let start_levels = || starts.iter().filter_map(|start| self.levels[start.0]);
        let mut total = start_levels().min().unwrap_or(0);
        let mut last_occupied = start_levels().max().unwrap_or(0);
        let highest = self.levels.iter().flatten().copied().max().unwrap_or(0);

        // A move changes the level by one at most, so depth plus level grows by 0, 1 or 2.
        while total <= last_occupied + 2 {
            monitor.rule_out_below(total as f64);
            self.lists
                .resize(total + 1, vec![Vec::new(); self.levels.len()]);
            let mut made = 0;
            // Within one total, states lead only to lower levels.
            for level in (0..=highest).rev().filter(|&level| level < total) {
                let depth = total - level;
                let arrivals = self.move_hero(depth, level, monitor)?;
                if level > 0 {
                    made += self.make_lists(depth, level, &arrivals, monitor)?;
                    monitor.note_queue_size(made);
                } else if let Some(won) = first_state(&arrivals) {
                    return self.path_to(won, depth, monitor).map(Some);
                }
                monitor.release_memory(
                    arrivals
                        .iter()
                        .flatten()
                        .map(|list| size_of_val(&list[..]))
                        .sum(),
                );
            }
            if made > 0 {
                last_occupied = last_occupied.max(total);
            }
            total += 1;
        }
        Ok(None)
    }

    /// The states in which the hero's move has just brought it to `level`, at `depth`: each thread's share.
    fn move_hero(
        &self,
        depth: usize,
        level: usize,
        monitor: &mut Monitor,
    ) -> Result<Vec<BySquare<N>>, Halt> {
        let wanted: [bool; 256] =
            std::array::from_fn(|square| self.levels.get(square) == Some(&Some(level)));
        let near = |&hero: &usize| {
            self.levels[hero].is_some_and(|own| own.abs_diff(level) <= 1)
                && self.moves.in_line(hero).any(|to| wanted[to])
        };
        let sources = (0..self.levels.len())
            .filter(near)
            .map(|hero| (hero, &self.lists[depth - 1][hero]));
        let tasks: Vec<_> = sources
            .flat_map(|(hero, list)| list.chunks(CHECK_EVERY).map(move |part| (hero, part)))
            .collect();
        let threads = self.threads_for(tasks.iter().map(|(_, part)| part.len()).sum());
        let mut arrivals = vec![vec![Vec::new(); self.levels.len()]; threads];
        run_in_parallel(
            monitor,
            &mut arrivals,
            tasks.into_iter(),
            |arrivals, (hero, part), shared| {
                let mut count = 0;
                for &helpers in part {
                    for to in self.moves.of_hero(hero, helpers) {
                        if wanted[to] && to != hero {
                            arrivals[to].push(helpers);
                            count += 1;
                        }
                    }
                }
                let mut monitor = shared.lock();
                monitor.count(depth - 1, 0, count as u64);
                monitor.book_memory(count * size_of::<Helpers<N>>())
            },
        )?;
        Ok(arrivals)
    }

    /// Makes the lists of `depth` for the squares of `level`, and returns how many states they hold.
    fn make_lists(
        &mut self,
        depth: usize,
        level: usize,
        arrivals: &[BySquare<N>],
        monitor: &mut Monitor,
    ) -> Result<usize, Halt> {
        let work = |hero: usize| {
            4 * self.lists[depth - 1][hero].len()
                + arrivals.iter().map(|own| own[hero].len()).sum::<usize>()
        };
        let mut squares: Vec<_> = (0..self.levels.len())
            .filter(|&at| self.levels[at] == Some(level) && work(at) > 0)
            .collect();
        squares.sort_by_key(|&hero| std::cmp::Reverse(work(hero)));
        let threads = self.threads_for(squares.iter().map(|&hero| work(hero)).sum());
        let made: Vec<_> = squares.iter().map(|_| OnceLock::new()).collect();
        let moves = &self.moves;
        let earlier = &self.lists[..depth];

        run_in_parallel(
            monitor,
            &mut self.bitmaps[..threads],
            squares.iter().zip(&made),
            |bitmap, (&hero, made), shared| {
                let known = || earlier.iter().flat_map(|own| own[hero].chunks(CHECK_EVERY));
                for part in known() {
                    shared.lock().check()?;
                    bitmap.set(part);
                }
                let mut list = Vec::new();
                let mut candidates = Vec::new();
                let mut admit = |candidates: &[Helpers<N>]| {
                    let before = list.len();
                    bitmap.keep_new(candidates, &mut list);
                    let mut monitor = shared.lock();
                    monitor
                        .book_memory(size_of_val(&list[before..]))
                        .and_then(|()| monitor.check())
                };
                arrivals
                    .iter()
                    .flat_map(|share| share[hero].chunks(CHECK_EVERY))
                    .try_for_each(&mut admit)?;
                for part in earlier[depth - 1][hero].chunks(CHECK_EVERY / 16) {
                    moves.of_helpers(hero, part, &mut candidates);
                    shared
                        .lock()
                        .count(depth - 1, part.len() as u64, candidates.len() as u64);
                    admit(&candidates)?;
                }
                bitmap.wipe(known().chain([&list[..]]));
                list.shrink_to_fit();
                made.get_or_init(|| list);
                Ok::<_, Halt>(())
            },
        )?;

        for (&hero, list) in squares.iter().zip(made) {
            self.lists[depth][hero] = list.into_inner().unwrap_or_default();
        }
        let lists = &self.lists[depth];
        Ok(squares.iter().map(|&hero| lists[hero].len()).sum())
    }

    /// Starting a thread is not worth it for a few states.
    fn threads_for(&self, states: usize) -> usize {
        self.bitmaps.len().min(1 + states / CHECK_EVERY)
    }

    /// No parents are stored: each is found again among the states one move shallower.
    fn path_to(
        &self,
        won: State<N>,
        depth: usize,
        monitor: &mut Monitor,
    ) -> Result<Vec<State<N>>, Halt> {
        let mut path = vec![won];
        let mut successors = Vec::new();
        for lists in self.lists[..depth].iter().rev() {
            monitor.check()?;
            let (hero, helpers) = path[path.len() - 1];
            let mut origins = self
                .moves
                .in_line(hero)
                .filter(|&from| self.moves.of_hero(from, helpers).contains(&hero));
            let by_hero = origins
                .find(|&from| lists[from].contains(&helpers))
                .map(|from| (from, helpers));
            let by_helper = || {
                let mut alike = lists[hero]
                    .iter()
                    .filter(|earlier| earlier.differs_in_one(helpers));
                let parent = alike.find(|&&earlier| {
                    self.moves.of_helpers(hero, &[earlier], &mut successors);
                    successors.contains(&helpers)
                });
                parent.map(|&earlier| (hero, earlier))
            };
            path.push(by_hero.or_else(by_helper).ok_or(Bug::LostPath)?);
        }
        path.reverse();
        Ok(path)
    }
}

fn first_state<const N: usize>(arrivals: &[BySquare<N>]) -> Option<State<N>> {
    arrivals
        .iter()
        .flat_map(|share| share.iter().enumerate())
        .find_map(|(hero, list)| Some((hero, *list.first()?)))
}
