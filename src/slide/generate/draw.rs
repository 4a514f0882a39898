//! Random choices that are the same on every machine.

use rand::{Rng, RngExt};

use crate::slide::{Layout, Square};

/// A random number below `count`. It is drawn as a `u32`, so that 32-bit and 64-bit machines agree.
pub(super) fn below(count: usize, random: &mut impl Rng) -> usize {
    random.random_range(0..count as u32) as usize
}

pub(super) fn any_square(layout: &Layout, random: &mut impl Rng) -> Square {
    layout.square(below(layout.area(), random))
}
