//! Makes boards of a chosen difficulty. What a seed generates depends on no limit, and on no solver's tuning.

mod by_heat;
mod by_solving;
mod draw;
mod scatter;
#[cfg(test)]
mod tests;
pub(crate) mod walls;
mod wish;

use rand::Rng;

use self::scatter::Scatter;
use self::walls::Walls;
pub(crate) use self::wish::{BoardStyle, Wish};
use super::{Board, Layout};
use crate::search::{Halt, Monitor};

/// Fills `empty` as wished, and shows `found` each board on the way with its optimum. If it ends well, the last
/// is the one that was wished for. The board must have room for the tokens, and for the style.
pub(crate) fn exactly(
    empty: &Layout,
    wish: Wish,
    random: &mut impl Rng,
    monitor: &mut Monitor,
    mut found: impl FnMut(Board, u32),
) -> Result<(), Halt> {
    match wish.style {
        BoardStyle::Obstacles
            if !wish.unique && by_heat::climb(empty, wish, random, monitor, &mut found)? =>
        {
            Ok(())
        }
        BoardStyle::Obstacles => {
            by_solving::climb::<Scatter>(empty, wish, random, monitor, &mut found)
        }
        BoardStyle::Walls => by_solving::climb::<Walls>(empty, wish, random, monitor, &mut found),
    }
}
