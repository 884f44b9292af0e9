//! What a pruning table knows a node by.
//!
//! A node and its five children in spins differ only in how one wheel is rotated, so the six make a
//! coset, and one probe answers for all five spins. Its key is the 9 cells outside that wheel, and
//! the least rotation of the wheel's 12.

use crate::hash::key::Key;
use crate::hash::mirrors::Mirrors;
use crate::hash::nodes::Link;

/// Cells 0 to 11.
pub(super) const LEFT_WHEEL: u64 = (1 << WHEEL_BITS) - 1;
pub(super) const WHEEL_BITS: i32 = 36;
/// A step moves a wheel by two cells.
pub(super) const STEP_BITS: i32 = 6;
/// A bit that a coset's key does not otherwise use.
pub(super) const SPARE_BIT: u32 = 32;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Coordinate {
    /// The node's own key.
    Key,
    /// Its least mirror image, if the goals are symmetric.
    LeastImage,
    /// The coset of the wheel that did not turn last. A mirror image puts that wheel on the left, so
    /// no other is ever rotated. It need not be as near a goal as the node, so a bit says which it is.
    Coset,
    /// The lesser of the two such cosets that mirror images give, if the goals are symmetric.
    LeastCoset,
}

impl Coordinate {
    #[inline(always)]
    pub(super) fn key(self, node: &Mirrors, link: Link) -> Key {
        match self {
            Self::Key => node.key(),
            Self::LeastImage => node.least().key(),
            Self::Coset => {
                let image = image_for(link);
                Key(with_least_rotation(node.0[image]).0 | (image as u64) << SPARE_BIT)
            }
            Self::LeastCoset => {
                let image = image_for(link);
                with_least_rotation(lesser_outside(node.0[image], node.0[image + 2]))
            }
        }
    }
}

/// The first image with the wheel to turn on the left. Images 0 and 2 leave the wheels in their places,
/// and images 1 and 3 swap them.
#[inline(always)]
fn image_for(link: Link) -> usize {
    usize::from(link.turn().is_of_left_wheel())
}

/// The image that stands for both. Only the cells outside the wheel may decide, since only they are
/// the same throughout a coset. If they tie the wheel is left out, at the cost of some false alarms.
#[inline(always)]
fn lesser_outside(a: Key, b: Key) -> Key {
    let outside = |key: Key| Key(key.0 & !LEFT_WHEEL);
    // Those cells are a key's highest.
    if outside(a) == outside(b) { outside(a) } else { a.min(b) }
}

/// Rotations are compared by their first 32 bits, which AVX2 does in one instruction. That loses
/// nothing, since the wheel's last separator and triangle are the two pieces left over.
#[inline(always)]
fn with_least_rotation(Key(bits): Key) -> Key {
    let wheel = bits & LEFT_WHEEL;
    let twice_round = wheel | wheel << WHEEL_BITS;
    let mut least = twice_round as u32;
    for steps in 1..6 {
        least = least.min((twice_round >> (STEP_BITS * steps)) as u32);
    }
    Key(bits & !LEFT_WHEEL | u64::from(least))
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::cpu::Cpu;
    use crate::hash::tree::{LastTurn, Tree};
    use crate::hash::{Metric, Position};
    use crate::scramble::{Scrambler, seeds};

    /// Each position twice: after a spin of the left wheel, and after one of the right.
    fn random_nodes(count: usize) -> Vec<(Mirrors, LastTurn)> {
        let seeds = Vec::from_iter(seeds(24).take(count));
        let positions = Scrambler::<Position>::uniform().draw(&seeds).unwrap();
        let nodes = positions.iter().map(|position| Mirrors::of(*position));
        nodes.flat_map(|node| [(node, LastTurn(0)), (node, LastTurn(3))]).collect()
    }

    #[test]
    fn a_node_shares_its_coset_with_its_children_and_with_no_other_node() {
        let tree = Tree::new(Metric::Spin);
        for coordinate in [Coordinate::Coset, Coordinate::LeastCoset] {
            let mut seen = HashSet::new();
            for (node, last) in random_nodes(500) {
                let link = Link::new(0, 0, last);
                let key = coordinate.key(&node, link);
                for &turn in tree.children(last).iter() {
                    let child = node.rotate(tree.rotations(turn), Cpu::detect());
                    assert_eq!(coordinate.key(&child, link), key);
                }
                assert!(seen.insert(key));
            }
        }
    }
}
