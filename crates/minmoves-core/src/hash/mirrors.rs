//! The puzzle's symmetry. Mirroring a position and renaming its colours to match keeps its distance.

use std::array;

use super::key::{Key, Rotation};
use super::moves::Move;
use super::position::Position;
use crate::cpu::Cpu;

/// A key, then its images: turned by half, flipped top to bottom, and flipped left to right. Taking
/// image `a` and then image `b` gives image `a ^ b`. Moving all four costs far less than mirroring afresh.
///
/// For a toy with another goal, the images mean something only if that goal is symmetric.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(32))]
pub struct Mirrors(pub(super) [Key; 4]);

impl Mirrors {
    pub fn of(position: Position) -> Self {
        Self::of_key(position.key())
    }

    pub(super) fn of_key(key: Key) -> Self {
        let flipped = flip_top_to_bottom(key);
        Self([key, flip_left_to_right(flipped), flipped, flip_left_to_right(key)])
    }

    #[inline(always)]
    pub fn positions(self) -> [Position; 4] {
        self.0.map(|key| Position(key.0))
    }

    #[inline(always)]
    pub(super) fn key(self) -> Key {
        self.0[0]
    }

    /// The image that stands for all four.
    #[inline(always)]
    pub fn least(self) -> Position {
        let [a, b, c, d] = self.0;
        Position(a.min(b).min(c.min(d)).0)
    }

    #[inline(always)]
    #[allow(unsafe_code)]
    pub(super) fn rotate(self, rotations: &Rotations, cpu: Cpu) -> Self {
        match cpu.has_avx2() {
            // SAFETY: the processor has AVX2.
            #[cfg(target_arch = "x86_64")]
            true => unsafe { avx2::rotate(self, rotations) },
            _ => Self(array::from_fn(|image| self.0[image].rotate(rotations.of_image(image)))),
        }
    }
}

/// One move's rotation of each of the four images, a field per array so that each is a vector.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub(crate) struct Rotations {
    wheels: [u64; 4],
    ups: [u64; 4],
    downs: [u64; 4],
}

impl Rotations {
    pub(super) fn new(step: Move, times: usize) -> Self {
        let images = [0, 1, 2, 3].map(|image| Rotation::new(step.mirrored(image), times));
        Self {
            wheels: images.map(|rotation| rotation.wheel),
            ups: images.map(|rotation| rotation.up),
            downs: images.map(|rotation| rotation.down),
        }
    }

    #[inline(always)]
    fn of_image(&self, image: usize) -> Rotation {
        Rotation { wheel: self.wheels[image], up: self.ups[image], down: self.downs[image] }
    }
}

// In these masks an octal digit is a cell, with cell 0 last.

fn flip_top_to_bottom(Key(bits): Key) -> Key {
    let bits = swap(bits, 0o007_007_007_007_007_007_007, 2);
    let bits = swap(bits, 0o000_000_777_000_000_000_777, 6);
    // Cyan swaps with violet, and green with red.
    Key(bits ^ outer_colours(bits))
}

fn flip_left_to_right(Key(bits): Key) -> Key {
    let bits = swap(bits, 0o777_777_777, 12);
    // Cyan swaps with green, and violet with red.
    Key(bits ^ (0b110 * outer_colours(bits)))
}

/// Swaps the cells in `mask` with those `cells` higher.
fn swap(bits: u64, mask: u64, cells: u32) -> u64 {
    let difference = (bits ^ bits >> (3 * cells)) & mask;
    bits ^ difference ^ difference << (3 * cells)
}

/// 1 in each cell that is neither grey nor yellow.
fn outer_colours(bits: u64) -> u64 {
    (bits >> 1 | bits >> 2) & 0o111_111_111_111_111_111_111
}

/// For speed alone: left to itself, the compiler masks the length of each shift.
#[cfg(target_arch = "x86_64")]
mod avx2 {
    use std::arch::x86_64::{
        _mm256_and_si256, _mm256_or_si256, _mm256_sllv_epi64, _mm256_srlv_epi64, _mm256_xor_si256,
    };

    use bytemuck::must_cast;

    use super::{Key, Mirrors, Rotations};

    /// [`Key::rotate`], with a lane for each image.
    #[inline]
    #[target_feature(enable = "avx2")]
    pub(super) fn rotate(node: Mirrors, rotations: &Rotations) -> Mirrors {
        let keys = must_cast(node.0.map(|key| key.0));
        let wheels = must_cast(rotations.wheels);
        let pieces = _mm256_and_si256(keys, wheels);
        let up = _mm256_sllv_epi64(pieces, must_cast(rotations.ups));
        let down = _mm256_srlv_epi64(pieces, must_cast(rotations.downs));
        let turned = _mm256_and_si256(_mm256_or_si256(up, down), wheels);
        let keys: [u64; 4] = must_cast(_mm256_or_si256(_mm256_xor_si256(keys, pieces), turned));
        Mirrors(keys.map(Key))
    }
}
