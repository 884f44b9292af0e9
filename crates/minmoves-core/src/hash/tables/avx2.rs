//! Probing a filter four nodes at a time. A vector has a 64-bit lane for each node.
//!
//! A function that shares its name with one in `coordinate`, `bloom` or `prober` computes the same.

use std::arch::x86_64::*;
use std::iter;

use bytemuck::must_cast;

use super::bloom::{FRAME_WORDS, MULTIPLIER, Words};
use super::coordinate::{Coordinate, LEFT_WHEEL, SPARE_BIT, STEP_BITS, WHEEL_BITS};
use crate::hash::mirrors::Mirrors;
use crate::hash::nodes::{Frontier, LANES, Link};
use crate::hash::tree::LastTurn;

#[inline]
#[target_feature(enable = "avx2")]
fn splat(value: u64) -> __m256i {
    _mm256_set1_epi64x(value as i64)
}

/// `then` in the lanes where `condition` has its top bit set, and `otherwise` in the rest.
#[inline]
#[target_feature(enable = "avx2")]
fn select(condition: __m256i, then: __m256i, otherwise: __m256i) -> __m256i {
    must_cast(_mm256_blendv_pd(must_cast(otherwise), must_cast(then), must_cast(condition)))
}

/// The comparison is signed, but no key has its top bit set.
#[inline]
#[target_feature(enable = "avx2")]
fn min(a: __m256i, b: __m256i) -> __m256i {
    select(_mm256_cmpgt_epi64(a, b), b, a)
}

/// From a vector for each node to a vector for each image.
#[inline]
#[target_feature(enable = "avx2")]
fn transpose(nodes: &[Mirrors; LANES]) -> [__m256i; 4] {
    let two_images = |first: usize| {
        let pair = |Mirrors(images): &Mirrors| must_cast([images[first].0, images[first + 1].0]);
        let even_nodes = _mm256_set_m128i(pair(&nodes[2]), pair(&nodes[0]));
        let odd_nodes = _mm256_set_m128i(pair(&nodes[3]), pair(&nodes[1]));
        (_mm256_unpacklo_epi64(even_nodes, odd_nodes), _mm256_unpackhi_epi64(even_nodes, odd_nodes))
    };
    let (a, b) = two_images(0);
    let (c, d) = two_images(2);
    [a, b, c, d]
}

#[inline]
#[target_feature(enable = "avx2")]
fn key(coordinate: Coordinate, nodes: &[Mirrors; LANES], links: &[Link; LANES]) -> __m256i {
    let [a, b, c, d] = transpose(nodes);
    match coordinate {
        Coordinate::Key => a,
        Coordinate::LeastImage => min(min(a, b), min(c, d)),
        Coordinate::Coset => {
            let is_swapped = is_of_left_wheel(links);
            let image = _mm256_and_si256(is_swapped, splat(1 << SPARE_BIT));
            _mm256_or_si256(with_least_rotation(select(is_swapped, b, a)), image)
        }
        Coordinate::LeastCoset => {
            let is_swapped = is_of_left_wheel(links);
            with_least_rotation(lesser_outside(select(is_swapped, b, a), select(is_swapped, d, c)))
        }
    }
}

/// All ones where the last turn was of the left wheel.
#[inline]
#[target_feature(enable = "avx2")]
fn is_of_left_wheel(links: &[Link; LANES]) -> __m256i {
    let turns = _mm256_cvtepu32_epi64(must_cast(links.map(|link| link.turn().0)));
    let bits = _mm256_srlv_epi64(splat(LastTurn::LEFT_WHEEL), turns);
    _mm256_cmpeq_epi64(_mm256_and_si256(bits, splat(1)), splat(1))
}

#[inline]
#[target_feature(enable = "avx2")]
fn lesser_outside(a: __m256i, b: __m256i) -> __m256i {
    let outside = |keys| _mm256_and_si256(keys, splat(!LEFT_WHEEL));
    select(_mm256_cmpeq_epi64(outside(a), outside(b)), outside(a), min(a, b))
}

#[inline]
#[target_feature(enable = "avx2")]
fn with_least_rotation(keys: __m256i) -> __m256i {
    let wheel = _mm256_and_si256(keys, splat(LEFT_WHEEL));
    let mut rotated = _mm256_or_si256(wheel, _mm256_slli_epi64::<WHEEL_BITS>(wheel));
    // The high half of each lane starts at 0, and so stays 0.
    let mut least = _mm256_and_si256(keys, splat(u32::MAX.into()));
    for _ in 1..6 {
        rotated = _mm256_srli_epi64::<STEP_BITS>(rotated);
        least = _mm256_min_epu32(least, rotated);
    }
    _mm256_or_si256(_mm256_xor_si256(keys, wheel), least)
}

#[inline]
#[target_feature(enable = "avx2")]
fn high_halves(lanes: __m256i) -> __m256i {
    _mm256_srli_epi64::<32>(lanes)
}

/// `Probe::new`, by long multiplication with digits of 32 bits.
#[inline]
#[target_feature(enable = "avx2")]
fn hash(keys: __m256i) -> __m256i {
    let times_low = |digits| _mm256_mul_epu32(digits, splat(MULTIPLIER));
    let times_high = |digits| _mm256_mul_epu32(digits, splat(MULTIPLIER >> 32));
    let first = times_low(keys);
    // This sum cannot overflow, since no key has its top bit set.
    let crossed = _mm256_add_epi64(times_high(keys), times_low(high_halves(keys)));
    let second = _mm256_add_epi64(crossed, high_halves(first));
    let high = _mm256_add_epi64(times_high(high_halves(keys)), high_halves(second));
    let low = _mm256_blend_epi32::<0b1010_1010>(first, _mm256_slli_epi64::<32>(second));
    _mm256_xor_si256(high, low)
}

#[inline]
#[target_feature(enable = "avx2")]
fn offset(words: Words<'_>, probes: __m256i) -> __m256i {
    let word = high_halves(_mm256_mul_epu32(high_halves(probes), splat(words.count as u64)));
    let frame = _mm256_srli_epi64::<{ FRAME_WORDS.ilog2() as i32 }>(word);
    let gaps = _mm256_mul_epu32(frame, splat(words.gap as u64));
    _mm256_add_epi64(_mm256_slli_epi64::<3>(word), gaps)
}

#[target_feature(enable = "avx2")]
pub(super) fn locate(
    words: Words<'_>,
    coordinate: Coordinate,
    frontier: &Frontier<'_>,
    probes: &mut [u64],
    offsets: &mut [u64],
) {
    let room = iter::zip(probes.as_chunks_mut::<LANES>().0, offsets.as_chunks_mut::<LANES>().0);
    for ((nodes, links), (probes, offsets)) in frontier.fours().zip(room) {
        let hashes = hash(key(coordinate, nodes, links));
        *probes = must_cast(hashes);
        *offsets = must_cast(offset(words, hashes));
        for offset in *offsets {
            words.prefetch(offset);
        }
    }
}

/// A bit for each lane.
#[inline]
#[target_feature(enable = "avx2")]
fn is_in(probes: __m256i, words: __m256i, distance: usize) -> usize {
    let bit_on_top = |field| {
        let bit = _mm256_add_epi64(field, splat(distance as u64));
        _mm256_sllv_epi64(words, _mm256_andnot_si256(bit, splat(63)))
    };
    let first = bit_on_top(probes);
    let second = bit_on_top(_mm256_srli_epi64::<6>(probes));
    let third = bit_on_top(_mm256_srli_epi64::<12>(probes));
    let all = _mm256_and_si256(_mm256_and_si256(first, second), third);
    _mm256_movemask_pd(must_cast(all)) as usize
}

/// For each set of lanes, given as bits, a list of them.
const LISTS: [[u32; LANES]; 1 << LANES] = {
    let mut lists = [[0; LANES]; 1 << LANES];
    let mut set: usize = 1;
    while set < lists.len() {
        // The lowest lane, and then the list of the others.
        let [a, b, c, _] = lists[set & (set - 1)];
        lists[set] = [set.trailing_zeros(), a, b, c];
        set += 1;
    }
    lists
};

#[target_feature(enable = "avx2,popcnt")]
pub(super) fn test(
    words: Words<'_>,
    probes: &[u64],
    offsets: &[u64],
    len: usize,
    distance: usize,
    passed: &mut [u32],
) -> usize {
    let probes = &probes.as_chunks::<LANES>().0[..len.div_ceil(LANES)];
    let offsets = offsets.as_chunks::<LANES>().0;
    let mut first = _mm_setzero_si128();
    let mut count = 0;
    for (&probes, offsets) in iter::zip(probes, offsets) {
        // A gather instruction is slower than these four loads.
        let found = offsets.map(|offset| words.at(offset));
        let lanes = is_in(must_cast(probes), must_cast(found), distance);
        let places: [u32; LANES] = must_cast(_mm_add_epi32(first, must_cast(LISTS[lanes])));
        passed[count..count + LANES].copy_from_slice(&places);
        count += lanes.count_ones() as usize;
        first = _mm_add_epi32(first, _mm_set1_epi32(LANES as i32));
    }
    // The last lanes may have held stale nodes.
    while count > 0 && passed[count - 1] as usize >= len {
        count -= 1;
    }
    count
}
