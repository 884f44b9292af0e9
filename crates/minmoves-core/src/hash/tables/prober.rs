//! Probing a filter for a whole frontier. Every word is found, and its load started, before any
//! is read, so that the cache misses overlap.

use std::iter;

#[cfg(target_arch = "x86_64")]
use super::avx2;
use super::bloom::{Filter, Probe, Words};
use super::coordinate::Coordinate;
use crate::cpu::Cpu;
use crate::hash::nodes::{Frontier, LANES};

/// One search's room for probes. Each list has an entry for each node of the frontier, and then stale ones.
pub(crate) struct Prober {
    pub(super) cpu: Cpu,
    /// The bits of each [`Probe`].
    probes: Vec<u64>,
    /// Where their words lie.
    offsets: Vec<u64>,
    /// The places of those that pass.
    passed: Vec<u32>,
}

impl Prober {
    pub(crate) fn new(cpu: Cpu) -> Self {
        Self { cpu, probes: Vec::new(), offsets: Vec::new(), passed: Vec::new() }
    }

    /// Keeps the nodes that the filter may hold at `distance`.
    #[allow(unsafe_code)]
    pub(super) fn prune(
        &mut self,
        words: Words<'_>,
        coordinate: Coordinate,
        frontier: Frontier<'_>,
        distance: usize,
    ) {
        self.locate(words, coordinate, &frontier);
        let Self { cpu, probes, offsets, passed } = self;
        let count = match cpu.has_avx2() {
            // SAFETY: the processor has AVX2 and POPCNT.
            #[cfg(target_arch = "x86_64")]
            true => unsafe { avx2::test(words, probes, offsets, frontier.len(), distance, passed) },
            _ => test(words, probes, offsets, frontier.len(), distance, passed),
        };
        frontier.keep(&passed[..count]);
    }

    /// Puts every node in `filter`, at `distance`.
    pub(super) fn insert(
        &mut self,
        filter: &mut Filter,
        coordinate: Coordinate,
        frontier: &Frontier<'_>,
        distance: usize,
    ) {
        self.locate(filter.words(), coordinate, frontier);
        self.cpu.run(
            #[inline(always)]
            move |_| {
                for (&probe, &offset) in iter::zip(&self.probes[..frontier.len()], &self.offsets) {
                    filter.insert_at(offset, Probe(probe), distance);
                }
            },
        );
    }

    #[allow(unsafe_code)]
    fn locate(&mut self, words: Words<'_>, coordinate: Coordinate, frontier: &Frontier<'_>) {
        let Self { cpu, probes, offsets, passed } = self;
        let room = frontier.len() + LANES;
        if probes.len() < room {
            probes.resize(room, 0);
            offsets.resize(room, 0);
            passed.resize(room, 0);
        }
        match cpu.has_avx2() {
            // SAFETY: the processor has AVX2.
            #[cfg(target_arch = "x86_64")]
            true => unsafe { avx2::locate(words, coordinate, frontier, probes, offsets) },
            _ => locate(words, coordinate, frontier, probes, offsets),
        }
    }
}

/// Finds each node's probe and the offset of its word, and starts loading the word.
fn locate(
    words: Words<'_>,
    coordinate: Coordinate,
    frontier: &Frontier<'_>,
    probes: &mut [u64],
    offsets: &mut [u64],
) {
    let nodes = iter::zip(frontier.mirrors(), frontier.links());
    for ((node, &link), (probe, offset)) in nodes.zip(iter::zip(probes, offsets)) {
        *probe = Probe::new(coordinate.key(node, link)).0;
        *offset = words.offset(Probe(*probe));
        words.prefetch(*offset);
    }
}

/// Lists in `passed` those of the first `len` probes whose words have their bits, and says how many.
fn test(
    words: Words<'_>,
    probes: &[u64],
    offsets: &[u64],
    len: usize,
    distance: usize,
    passed: &mut [u32],
) -> usize {
    let mut count = 0;
    for (place, (&probe, &offset)) in iter::zip(&probes[..len], offsets).enumerate() {
        passed[count] = place as u32;
        count += usize::from(Probe(probe).is_in(words.at(offset), distance));
    }
    count
}

#[cfg(test)]
mod tests {
    use rand_xoshiro::Xoshiro256PlusPlus as Random;
    use rand_xoshiro::rand_core::{Rng, SeedableRng};

    use super::*;
    use crate::hash::key::Key;
    use crate::hash::mirrors::Mirrors;
    use crate::hash::nodes::{Link, Nodes};
    use crate::hash::tree::LastTurn;

    const COORDINATES: [Coordinate; 4] =
        [Coordinate::Key, Coordinate::LeastImage, Coordinate::Coset, Coordinate::LeastCoset];

    /// Any colours in any cells, as other goals may have, and each node its own root.
    fn random_nodes(count: usize) -> Vec<(Mirrors, Link)> {
        let mut random = Random::seed_from_u64(1);
        let mut nodes = Vec::new();
        for root in 0..count {
            // With only the shared cells filled, the cells outside a wheel tie.
            let cells = if root % 5 == 0 { 0o777_000_000_000 } else { u64::MAX >> 1 };
            let link = Link::new(root, 0, LastTurn(root as u32 % 12));
            nodes.push((Mirrors::of_key(Key(random.next_u64() & cells)), link));
        }
        nodes
    }

    #[test]
    fn the_vector_code_keeps_the_same_nodes_as_the_portable_code_at_every_length() {
        let all = random_nodes(200);
        let mut bytes = vec![0; 16_000];
        Random::seed_from_u64(2).fill_bytes(&mut bytes);
        let mut nodes = Nodes::new();
        let mut probers = [Cpu::detect(), Cpu::PORTABLE].map(Prober::new);
        for coordinate in COORDINATES {
            // Longest first, so that stale nodes follow the others.
            for len in (1..=all.len()).rev() {
                let words = Words { bytes: &bytes, count: 1900, gap: len % 2 * 12 };
                let [vector, portable] = probers.each_mut().map(|prober| {
                    nodes.reset(&all[..len]);
                    prober.prune(words, coordinate, nodes.frontier(0), len % 16);
                    Vec::from_iter(nodes.links().iter().map(|link| link.root()))
                });
                assert_eq!(vector, portable, "{coordinate:?}");
                assert!(len < 100 || (1..len).contains(&vector.len()));
            }
        }
    }

    #[test]
    fn the_vector_code_fills_a_filter_as_the_portable_code_does() {
        let mut nodes = Nodes::new();
        nodes.reset(&random_nodes(999));
        for coordinate in COORDINATES {
            let [vector, portable] = [Cpu::detect(), Cpu::PORTABLE].map(|cpu| {
                let mut filter = Filter::new(700);
                Prober::new(cpu).insert(&mut filter, coordinate, &nodes.frontier(0), 7);
                filter.to_bytes()
            });
            assert_eq!(vector, portable, "{coordinate:?}");
            assert!(vector.iter().any(|&byte| byte != 0));
        }
    }
}
