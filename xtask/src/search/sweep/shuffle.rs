//! The search's inner loops, in a portable version and in AVX2.

use minmoves_core::layout::Cpu;
use minmoves_core::layout::complete::{GROUPS, ORDERS};

use super::rows::{Bits, Codes, mark};

/// A permutation of a group's 120 bits.
#[repr(C, align(32))]
pub struct Shuffle {
    /// For each bit of the result, the byte that it comes from.
    source_bytes: [u8; 128],
    /// The bit within that byte. Bits 120 to 127 come from bit 127, which is always zero.
    source_bits: [u8; 128],
    /// The same permutation the other way: where each bit goes.
    targets: [u8; 128],
}

impl Shuffle {
    /// Bit `n` of the result is bit `sources[n]`.
    pub fn new(sources: &[u8; ORDERS]) -> Self {
        let mut shuffle =
            Self { source_bytes: [15; 128], source_bits: [0x80; 128], targets: [0; 128] };
        for (target, &source) in sources.iter().enumerate() {
            shuffle.source_bytes[target] = source / 8;
            shuffle.source_bits[target] = 1 << (source % 8);
            shuffle.targets[usize::from(source)] = target as u8;
        }
        shuffle
    }

    #[inline(always)]
    fn apply(&self, word: u128, cpu: Cpu) -> u128 {
        match cpu.has_avx2() {
            // SAFETY: the processor has AVX2.
            #[cfg(target_arch = "x86_64")]
            true => unsafe { avx2::apply(self, word) },
            _ => self.apply_portably(word),
        }
    }

    fn apply_portably(&self, word: u128) -> u128 {
        ones(word).fold(0, |result, bit| result | 1 << self.targets[bit])
    }
}

/// Where a group's bits go.
#[derive(Clone, Copy, Default)]
pub struct Route {
    pub group: u16,
    pub shuffle: u16,
}

/// Permutations of a whole row. They share their shuffles, of which few differ.
pub struct ColumnMaps {
    pub routes: Vec<[Route; GROUPS]>,
    pub shuffles: Vec<Shuffle>,
}

/// The indices of the set bits.
pub fn ones(word: u128) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(word), |word| Some(word & word.wrapping_sub(1)))
        .take_while(|&word| word != 0)
        .map(|word| word.trailing_zeros() as usize)
}

/// Adds `source`, permuted by column map `map`, to `reached`.
pub fn pull(maps: &ColumnMaps, map: usize, source: &Bits, reached: &mut Bits, cpu: Cpu) {
    cpu.run(
        #[inline(always)]
        |cpu| {
            for (&word, route) in source.iter().zip(&maps.routes[map]) {
                if word != 0 {
                    let shuffle = &maps.shuffles[usize::from(route.shuffle)];
                    reached[usize::from(route.group)] |= shuffle.apply(word, cpu);
                }
            }
        },
    );
}

/// Gives `code` to those of `reached` that have none, puts them in `new`, and counts them.
pub fn claim(reached: &Bits, codes: &mut Codes, new: &mut Bits, code: u8, cpu: Cpu) -> u32 {
    cpu.run(
        #[inline(always)]
        |_| {
            let mut count = 0;
            for ((&reached, planes), new) in reached.iter().zip(codes).zip(new) {
                *new = reached & !(planes[0] | planes[1]);
                mark(planes, *new, code);
                count += new.count_ones();
            }
            count
        },
    )
}

#[cfg(target_arch = "x86_64")]
mod avx2 {
    use std::arch::x86_64::*;

    use bytemuck::must_cast;

    use super::Shuffle;

    /// Spreads the wanted bytes over a vector, tests one bit in each, and gathers 32 results at once.
    #[target_feature(enable = "avx2")]
    #[inline]
    pub fn apply(shuffle: &Shuffle, word: u128) -> u128 {
        let word = _mm256_broadcastsi128_si256(must_cast(word));
        let bytes: [__m256i; 4] = must_cast(shuffle.source_bytes);
        let bits: [__m256i; 4] = must_cast(shuffle.source_bits);
        let quarter = |n: usize| {
            let wanted = _mm256_and_si256(_mm256_shuffle_epi8(word, bytes[n]), bits[n]);
            u128::from(_mm256_movemask_epi8(_mm256_cmpeq_epi8(wanted, bits[n])) as u32) << (32 * n)
        };
        quarter(0) | quarter(1) | quarter(2) | quarter(3)
    }
}

#[cfg(test)]
mod tests {
    use std::array;

    use rand_xoshiro::Xoshiro256PlusPlus as Random;
    use rand_xoshiro::rand_core::{Rng, SeedableRng};

    use super::*;

    fn permutation<const N: usize>(random: &mut Random) -> [usize; N] {
        let mut order = array::from_fn(|n| n);
        order.sort_by_cached_key(|_| random.next_u64());
        order
    }

    fn row(random: &mut Random) -> Bits {
        array::from_fn(|_| {
            (u128::from(random.next_u64()) << 64 | u128::from(random.next_u64()))
                >> (8 + random.next_u32() % 120)
        })
    }

    #[test]
    fn the_vector_and_the_portable_loops_move_and_claim_bit_by_bit() {
        let random = &mut Random::seed_from_u64(1);
        let sources: [[u8; ORDERS]; 7] = array::from_fn(|_| permutation(random).map(|n| n as u8));
        let routes = permutation(random)
            .map(|group| Route { group: group as u16, shuffle: group as u16 % 7 });
        let maps = ColumnMaps {
            routes: vec![routes],
            shuffles: sources.iter().map(Shuffle::new).collect(),
        };
        let source = row(random);
        let seen = row(random);

        let mut expected = [0; GROUPS];
        for (word, route) in source.iter().zip(routes) {
            for (target, from) in sources[usize::from(route.shuffle)].iter().enumerate() {
                expected[usize::from(route.group)] |= (word >> from & 1) << target;
            }
        }
        for cpu in [Cpu::detect(), Cpu::PORTABLE] {
            let mut reached = [0; GROUPS];
            let mut new = [1; GROUPS];
            let mut codes = seen.map(|bits| [bits, 0]);
            pull(&maps, 0, &source, &mut reached, cpu);
            assert_eq!(reached, expected);
            let count = claim(&reached, &mut codes, &mut new, 2, cpu);
            assert_eq!(new, array::from_fn(|group| expected[group] & !seen[group]));
            assert_eq!(codes, array::from_fn(|group| [seen[group], new[group]]));
            assert_eq!(count, new.iter().map(|bits| bits.count_ones()).sum::<u32>());
        }
    }
}
