//! The vector operations a byte at a time, for any processor.

use super::packed::{FLIPPED, Pairs, SLOT, View};

/// Where `permutation` takes the slot and side in `byte`.
fn apply(permutation: &Pairs, byte: u8) -> u8 {
    permutation.0[usize::from(byte & SLOT)] ^ byte & FLIPPED
}

pub(crate) fn compose(first: &Pairs, second: &Pairs) -> Pairs {
    Pairs(first.0.map(|byte| apply(second, byte)))
}

pub(crate) fn indices<'a>(
    pairs: usize,
    input: impl Fn(usize) -> (&'a Pairs, &'a View),
    out: &mut [usize],
    found: impl Fn(usize),
) {
    for (number, index) in out.iter_mut().enumerate() {
        let (position, view) = input(number);
        let mut rank = 0;
        let mut flips = 0;
        let mut taken = 0_u16;
        for pair in 0..pairs {
            let byte = apply(&view.after, apply(position, view.before.0[pair]));
            let slot = 1 << (byte & SLOT);
            // The pair's digit is the number of free slots below its own.
            rank = rank * (15 - pair) + (!taken & (slot - 1)).count_ones() as usize;
            taken |= slot;
            flips |= usize::from(byte & FLIPPED != 0) << pair;
        }
        *index = rank << pairs | flips;
        found(*index);
    }
}
