//! The nodes of a depth-first walk of a [`Tree`], a level on top of another.

use std::iter;
use std::ops::Range;

use super::metric::Metric;
use super::mirrors::Mirrors;
use super::tree::{LastTurn, MAX_CHILDREN, Tree};
use crate::cpu::Cpu;

/// The nodes that vector code takes at a time.
pub(super) const LANES: usize = 4;

/// How a node was reached: its root, its parent's place in the stack, and its last turn.
#[derive(Clone, Copy)]
pub(crate) struct Link(u32);

impl Link {
    #[inline(always)]
    pub(super) fn new(root: usize, parent: usize, turn: LastTurn) -> Self {
        Self((root << 20 | parent << 4) as u32 | turn.0)
    }

    pub(super) fn root(self) -> usize {
        self.0 as usize >> 20
    }

    pub(super) fn parent(self) -> usize {
        self.0 as usize >> 4 & 0xFFFF
    }

    pub(super) fn turn(self) -> LastTurn {
        LastTurn(self.0 & 15)
    }

    pub(super) fn is_root(self) -> bool {
        self.turn() == LastTurn::NONE
    }
}

/// A stack of nodes, and the link of each.
pub(super) struct Nodes {
    len: usize,
    // Both go on past `len` with stale entries, so that loops may overrun and need no tail.
    mirrors: Vec<Mirrors>,
    links: Vec<Link>,
}

impl Nodes {
    /// With room for most single queries, since each time it grew it would move to fresh pages.
    pub(super) fn new() -> Self {
        Self { len: 0, mirrors: Vec::with_capacity(1024), links: Vec::with_capacity(1024) }
    }

    pub(super) fn len(&self) -> usize {
        self.len
    }

    pub(super) fn links(&self) -> &[Link] {
        &self.links[..self.len]
    }

    /// The nodes from `start` to the top.
    pub(super) fn frontier(&mut self, start: usize) -> Frontier<'_> {
        Frontier { nodes: self, start }
    }

    pub(super) fn truncate(&mut self, len: usize) {
        self.len = len;
    }

    /// Starts afresh, with `first` as the only level.
    pub(super) fn reset(&mut self, first: &[(Mirrors, Link)]) {
        self.len = first.len();
        self.make_room(self.len);
        for (place, &(node, link)) in first.iter().enumerate() {
            self.mirrors[place] = node;
            self.links[place] = link;
        }
    }

    /// Pushes the children of `parents`, which lie in one level.
    pub(super) fn push_children(&mut self, tree: &Tree, parents: Range<usize>, cpu: Cpu) {
        let are_roots = self.links[parents.start].is_root();
        cpu.run(
            #[inline(always)]
            |cpu| match tree.metric {
                _ if are_roots => self.push_padded::<MAX_CHILDREN>(tree, parents, cpu),
                Metric::Step => self.push_padded::<3>(tree, parents, cpu),
                Metric::Spin => self.push_padded::<5>(tree, parents, cpu),
            },
        );
    }

    /// Makes `MOST` children of each parent, since a fixed number takes no loop. If that is too many,
    /// the next parent's overwrite the rest.
    #[inline(always)]
    fn push_padded<const MOST: usize>(&mut self, tree: &Tree, parents: Range<usize>, cpu: Cpu) {
        let room = self.len + MOST * parents.len();
        self.make_room(room);
        let (old_mirrors, new_mirrors) = self.mirrors[..room].split_at_mut(self.len);
        let (old_links, new_links) = self.links[..room].split_at_mut(self.len);
        let old = iter::zip(&old_mirrors[parents.clone()], &old_links[parents.clone()]);
        let mut made = 0;
        for (parent, (&node, &link)) in iter::zip(parents, old) {
            let children = tree.children(link.turn());
            let mirrors = &mut new_mirrors[made..made + MOST];
            let links = &mut new_links[made..made + MOST];
            for n in 0..MOST {
                mirrors[n] = node.rotate(&children.rotations[n], cpu);
                links[n] = Link::new(link.root(), parent, children.turns[n]);
            }
            made += children.len;
        }
        self.len += made;
    }

    /// For `len` nodes, and enough after them to fill a vector.
    #[inline(always)]
    fn make_room(&mut self, len: usize) {
        if self.links.len() < len + LANES {
            self.mirrors.resize(len + LANES, Mirrors::default());
            self.links.resize(len + LANES, Link(0));
        }
    }
}

/// The top level of a stack, which a pruning table is asked about at once.
pub(crate) struct Frontier<'a> {
    nodes: &'a mut Nodes,
    start: usize,
}

impl Frontier<'_> {
    pub(super) fn len(&self) -> usize {
        self.nodes.len - self.start
    }

    pub(super) fn mirrors(&self) -> &[Mirrors] {
        &self.nodes.mirrors[self.start..self.nodes.len]
    }

    pub(super) fn links(&self) -> &[Link] {
        &self.nodes.links[self.start..self.nodes.len]
    }

    /// The last four may end in stale nodes.
    #[cfg(target_arch = "x86_64")]
    pub(super) fn fours(&self) -> impl Iterator<Item = (&[Mirrors; LANES], &[Link; LANES])> {
        let padded = self.start..self.nodes.len + LANES - 1;
        let mirrors = self.nodes.mirrors[padded.clone()].as_chunks().0;
        let links = self.nodes.links[padded].as_chunks().0;
        iter::zip(mirrors, links)
    }

    /// Drops all but the nodes at `places`, which must ascend.
    pub(super) fn keep(self, places: &[u32]) {
        let mirrors = &mut self.nodes.mirrors[self.start..];
        let links = &mut self.nodes.links[self.start..];
        for (to, &from) in places.iter().enumerate() {
            mirrors[to] = mirrors[from as usize];
            links[to] = links[from as usize];
        }
        self.nodes.len = self.start + places.len();
    }
}
