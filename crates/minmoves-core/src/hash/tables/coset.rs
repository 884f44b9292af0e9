//! Keys for cosets, which let one probe answer for all five spins of a wheel.
//!
//! A node and its five children in spins differ only in how one wheel is rotated, so the six make a
//! coset. Its key is the 9 cells outside that wheel, and the least rotation of the wheel's 12.

use crate::hash::key::Key;
use crate::hash::mirrors::Mirrors;
use crate::hash::tree::{LastTurn, MAX_PROBES};

/// Cells 0 to 11.
const LEFT_WHEEL: u64 = (1 << WHEEL_BITS) - 1;
const WHEEL_BITS: u32 = 36;
/// A step moves a wheel by two cells.
const STEP_BITS: u32 = 6;
/// The one bit of a key that no cell uses.
const SPARE_BIT: u32 = 63;

/// For each of up to [`MAX_PROBES`] nodes, the coset of the wheel that did not turn last.
///
/// A mirror image puts that wheel on the left, so no other is ever rotated. The images are gathered
/// first, which leaves a loop that the compiler vectorises. The nodes are borrowed, since picking an
/// image out of a fresh copy is slow.
#[inline(always)]
pub(super) fn keys<'a>(
    nodes: impl ExactSizeIterator<Item = (&'a Mirrors, LastTurn)>,
    is_symmetric: bool,
    room: &mut [Key; MAX_PROBES],
) -> &[Key] {
    let keys = &mut room[..nodes.len()];
    // Images 0 and 2 leave the wheels in their places, and images 1 and 3 swap them.
    let nodes = nodes.map(|(node, turn)| (node, usize::from(turn.is_of_left_wheel())));
    if is_symmetric {
        for (key, (node, image)) in keys.iter_mut().zip(nodes) {
            *key = lesser_outside(node.0[image], node.0[image + 2]);
        }
    } else {
        // An image need not be as near a goal as the node is, so the key says which it is.
        for (key, (node, image)) in keys.iter_mut().zip(nodes) {
            *key = Key(node.0[image].0 | (image as u64) << SPARE_BIT);
        }
    }
    for key in keys.iter_mut() {
        *key = with_least_rotation(*key);
    }
    keys
}

/// The image that stands for both. Only the cells outside the wheel may decide, since only they are
/// the same throughout a coset. If they tie the wheel is left out, at the cost of some false alarms.
#[inline(always)]
fn lesser_outside(a: Key, b: Key) -> Key {
    let outside = |key: Key| Key(key.0 & !LEFT_WHEEL);
    // Those cells are a key's highest.
    if outside(a) == outside(b) { outside(a) } else { a.min(b) }
}

/// Rotations are compared by their first 32 bits, so that a vector holds twice as many. That loses
/// nothing, since the wheel's last separator and triangle are the two pieces left over.
#[inline(always)]
fn with_least_rotation(Key(bits): Key) -> Key {
    let wheel = bits & LEFT_WHEEL;
    let twice_round = wheel | wheel << WHEEL_BITS;
    let low = twice_round as u32;
    let high = (twice_round >> 32) as u32;
    let mut least = low;
    for steps in 1..6 {
        let shift = STEP_BITS * steps;
        least = least.min(low >> shift | high << (32 - shift));
    }
    Key(bits & !LEFT_WHEEL | u64::from(least))
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::cpu::Cpu;
    use crate::hash::tree::Tree;
    use crate::hash::{Metric, Position};
    use crate::scramble::{Scrambler, seeds};

    fn keys_on(cpu: Cpu, nodes: &[(Mirrors, LastTurn)], is_symmetric: bool) -> Vec<Key> {
        let nodes = nodes.iter().map(|(node, turn)| (node, *turn));
        cpu.run(
            #[inline(always)]
            |_| keys(nodes, is_symmetric, &mut [Key(0); MAX_PROBES]).to_vec(),
        )
    }

    /// Each position twice: after a spin of the left wheel, and after one of the right.
    fn random_nodes(count: usize) -> Vec<(Mirrors, LastTurn)> {
        let seeds = Vec::from_iter(seeds(24).take(count));
        let positions = Scrambler::<Position>::uniform().draw(&seeds).unwrap();
        let nodes = positions.iter().map(|position| Mirrors::of(*position));
        nodes.flat_map(|node| [(node, LastTurn(0)), (node, LastTurn(3))]).collect()
    }

    #[test]
    fn a_node_shares_its_key_with_its_children_and_with_no_other_node() {
        let tree = Tree::new(Metric::Spin);
        for is_symmetric in [false, true] {
            let mut seen = HashSet::new();
            for (node, last) in random_nodes(500) {
                let children = tree.children(last).iter();
                let children = children.map(|&turn| (node.rotate(tree.rotations(turn)), last));
                let coset = Vec::from_iter(children.chain([(node, last)]));
                let keys = keys_on(Cpu::detect(), &coset, is_symmetric);
                assert_eq!(keys, [keys[0]; 6]);
                assert!(seen.insert(keys[0]));
            }
        }
    }

    #[test]
    fn the_vector_code_agrees_with_the_portable_code_at_every_length() {
        let nodes = random_nodes(MAX_PROBES);
        for is_symmetric in [false, true] {
            for len in 1..=MAX_PROBES {
                let nodes = &nodes[len..2 * len];
                let vector = keys_on(Cpu::detect(), nodes, is_symmetric);
                assert_eq!(vector, keys_on(Cpu::PORTABLE, nodes, is_symmetric));
            }
        }
    }
}
