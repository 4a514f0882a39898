//! The vector operations in SSSE3 and AVX2.

use std::arch::x86_64::*;

use bytemuck::cast;

use super::packed::{FLIPPED, MAX_PAIRS, Pairs, SLOT, View, ranks_from};

#[inline]
#[target_feature(enable = "ssse3")]
pub(super) fn compose(first: &Pairs, second: &Pairs) -> Pairs {
    let flips = _mm_and_si128(cast(first.0), _mm_set1_epi8(FLIPPED as i8));
    let shuffled = _mm_shuffle_epi8(cast(second.0), cast(first.0));
    Pairs(cast(_mm_xor_si128(shuffled, flips)))
}

/// Two compositions at once, one in each half.
#[inline]
#[target_feature(enable = "avx2")]
fn compose_two(first: __m256i, second: __m256i) -> __m256i {
    _mm256_xor_si256(
        _mm256_shuffle_epi8(second, first),
        _mm256_and_si256(first, _mm256_set1_epi8(FLIPPED as i8)),
    )
}

/// Four indices at a time, one in each 64-bit lane.
#[target_feature(enable = "avx2")]
pub(super) fn indices<'a>(
    pairs: usize,
    input: impl Fn(usize) -> (&'a Pairs, &'a View),
    out: &mut [usize],
    found: impl Fn(usize),
) {
    const { assert!(MAX_PAIRS == 7, "the comparisons below reach six pairs back") };
    let lanes = |bytes: [u8; 8]| _mm256_set1_epi64x(cast(bytes));
    // The digits are joined two by two, then four by four, then all eight. Those past the pattern count for nothing.
    let radix = |pair: usize| if pair < pairs { 15 - pair as u8 } else { 1 };
    let by_twos = lanes(std::array::from_fn(|pair| match pair {
        _ if pair >= pairs => 0,
        0 | 2 | 4 | 6 => radix(pair + 1),
        _ => 1,
    }));
    let by_fours = lanes([radix(2) * radix(3), 0, 1, 0, radix(6) * radix(7), 0, 1, 0]);
    let by_eights = _mm256_set1_epi64x(ranks_from(4, pairs) as i64);
    let flip_bits = lanes(std::array::from_fn(|pair| u8::from(pair < pairs) << pair));
    let flip_count = _mm_cvtsi32_si128(pairs as i32);

    let both = |low: &Pairs, high: &Pairs| _mm256_set_m128i(cast(high.0), cast(low.0));
    let look = |low: usize, high: usize| {
        let (low, low_view) = input(low);
        let (high, high_view) = input(high);
        let chosen = compose_two(both(&low_view.before, &high_view.before), both(low, high));
        compose_two(chosen, both(&low_view.after, &high_view.after))
    };
    let four = |numbers: [usize; 4]| -> [usize; 4] {
        let bytes =
            _mm256_unpacklo_epi64(look(numbers[0], numbers[2]), look(numbers[1], numbers[3]));
        let slots = _mm256_and_si256(bytes, _mm256_set1_epi8(SLOT as i8));
        // A digit is the slot, less the earlier pairs, plus those of them in higher slots. True is -1.
        let mut digits = _mm256_sub_epi8(slots, lanes([0, 1, 2, 3, 4, 5, 6, 7]));
        let mut earlier = slots;
        for _ in 1..MAX_PAIRS {
            earlier = _mm256_slli_epi64::<8>(earlier);
            digits = _mm256_sub_epi8(digits, _mm256_cmpgt_epi8(earlier, slots));
        }
        let halves = _mm256_madd_epi16(_mm256_maddubs_epi16(digits, by_twos), by_fours);
        let ranks = _mm256_add_epi64(
            _mm256_mul_epu32(halves, by_eights),
            _mm256_srli_epi64::<32>(halves),
        );
        let flipped = _mm256_and_si256(_mm256_cmpgt_epi8(bytes, slots), flip_bits);
        let flips = _mm256_sad_epu8(flipped, _mm256_setzero_si256());
        let indices: [usize; 4] = cast(_mm256_or_si256(_mm256_sll_epi64(ranks, flip_count), flips));
        indices.into_iter().for_each(&found);
        indices
    };

    let last = out.len().saturating_sub(1);
    for (first, chunk) in (0..).step_by(4).zip(out.chunks_mut(4)) {
        let indices = four([0, 1, 2, 3].map(|lane| last.min(first + lane)));
        match chunk.first_chunk_mut() {
            Some(whole) => *whole = indices,
            None => chunk
                .iter_mut()
                .zip(indices)
                .for_each(|(out, index)| *out = index),
        }
    }
}
