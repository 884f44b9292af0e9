//! IDA*, in move order, for many positions at once.
//!
//! Lengths are tried from 0 upward, so each position along a solution is exactly as far from a goal
//! as there are moves left, and a pruning table rules out the others. The search is depth-first, but
//! expands a slice of nodes at a time. Their table reads then overlap, and no branch waits for one.

use std::ops::{ControlFlow, Range};

use super::key::Key;
use super::tree::{Run, Tree, Turn};
use super::turn::Move;
use crate::table_error::TableError;

/// The nodes expanded together. More would waste work past the first solution.
const WIDTH: usize = 64;

/// A position in the form that a pruning table wants.
pub(super) trait Node: Copy {
    fn new(key: Key) -> Self;
    fn key(self) -> Key;
    fn turn(self, turn: &Turn) -> Self;
}

impl Node for Key {
    fn new(key: Key) -> Self {
        key
    }

    #[inline(always)]
    fn key(self) -> Key {
        self
    }

    #[inline(always)]
    fn turn(self, turn: &Turn) -> Self {
        self.rotate(turn.of_image(0))
    }
}

pub(super) trait PruningTable {
    type Node: Node;

    /// The greatest distance to ask it about, in a search of `roots` positions to `length` moves.
    fn depth(&self, roots: usize, length: usize) -> usize;

    /// A bit for each of up to 64 nodes, set if it may be exactly `distance` from a goal. A false
    /// alarm costs only time, but there must be none at distance 0.
    fn admit(&self, nodes: &[Self::Node], distance: usize) -> Result<u64, TableError>;
}

/// Gathers answers for [`PruningTable::admit`].
#[inline(always)]
pub(super) fn bit_mask<N: Copy>(
    nodes: &[N],
    test: impl Fn(N) -> Result<bool, TableError>,
) -> Result<u64, TableError> {
    nodes.iter().rev().try_fold(0, |mask, &node| Ok(2 * mask + u64::from(test(node)?)))
}

/// For each root, its first shortest solution, if that has at most `limit` moves.
pub(super) fn first_solutions(
    tree: &Tree,
    table: &impl PruningTable,
    roots: &[Key],
    limit: usize,
) -> Result<Vec<Option<Vec<Move>>>, TableError> {
    let mut solutions = vec![None; roots.len()];
    let mut visit = |root: usize, steps| {
        solutions[root] = Some(steps);
        ControlFlow::Break(())
    };
    Search::run(tree, table, roots, limit, &mut visit)?;
    Ok(solutions)
}

/// Visits the shortest solutions in order, and says whether they have at most `limit` moves.
pub(super) fn all_solutions(
    tree: &Tree,
    table: &impl PruningTable,
    root: Key,
    limit: usize,
    visit: &mut dyn FnMut(Vec<Move>) -> ControlFlow<()>,
) -> Result<bool, TableError> {
    Search::run(&tree.with_ties(), table, &[root], limit, &mut |_, steps| visit(steps))
}

/// Takes a root's number and a solution, and says whether it wants more of that root's.
type Visit<'a> = &'a mut dyn FnMut(usize, Vec<Move>) -> ControlFlow<()>;

/// How a node was reached.
#[derive(Clone, Copy)]
struct Link {
    root: u32,
    parent: u32,
    run: Run,
}

struct Search<'a, T: PruningTable> {
    tree: &'a Tree,
    table: &'a T,
    visit: Visit<'a>,
    /// A stack of levels: the unsolved roots, then the children of a slice of the level below.
    nodes: Vec<T::Node>,
    links: Vec<Link>,
    length: usize,
    depth: usize,
    is_solved: Vec<bool>,
    /// Each level is in order of root, and the roots before this one want no more solutions.
    first_wanted: u32,
}

impl<'a, T: PruningTable> Search<'a, T> {
    /// Says whether every root was solved.
    fn run(
        tree: &'a Tree,
        table: &'a T,
        roots: &[Key],
        limit: usize,
        visit: Visit<'a>,
    ) -> Result<bool, TableError> {
        let link = |root| Link { root, parent: 0, run: Run::NONE };
        let mut search = Self {
            tree,
            table,
            visit,
            nodes: roots.iter().copied().map(T::Node::new).collect(),
            links: (0..roots.len() as u32).map(link).collect(),
            length: 0,
            depth: 0,
            is_solved: vec![false; roots.len()],
            first_wanted: 0,
        };
        while search.length <= limit && !search.nodes.is_empty() {
            search.depth = table.depth(search.nodes.len(), search.length);
            search.first_wanted = 0;
            search.prune_and_expand(0..search.nodes.len(), search.length)?;
            search.drop_solved_roots();
            search.length += 1;
        }
        Ok(search.nodes.is_empty())
    }

    fn drop_solved_roots(&mut self) {
        let mut roots = self.links.iter();
        let is_open = |link: &Link| !self.is_solved[link.root as usize];
        self.nodes.retain(|_| roots.next().is_some_and(is_open));
        self.links.retain(is_open);
    }

    /// Searches from the top level, whose nodes have `left` moves to go.
    fn prune_and_expand(&mut self, level: Range<usize>, left: usize) -> Result<(), TableError> {
        for first in level.clone().step_by(64) {
            let nodes = &self.nodes[first..level.end.min(first + 64)];
            if self.links[first + nodes.len() - 1].root < self.first_wanted {
                continue;
            }
            let mut admitted = match left <= self.depth {
                true => self.table.admit(nodes, left)?,
                false => u64::MAX >> (64 - nodes.len()),
            };
            while admitted != 0 {
                let index = first + admitted.trailing_zeros() as usize;
                admitted &= admitted - 1;
                if self.links[index].root < self.first_wanted {
                    continue;
                }
                if left == 0 { self.arrive(index) } else { self.expand(index) }
            }
            if self.nodes.len() >= level.end + WIDTH {
                self.descend(level.end, left)?;
            }
        }
        self.descend(level.end, left)
    }

    #[inline(always)]
    fn expand(&mut self, parent: usize) {
        let (node, Link { root, run, .. }) = (self.nodes[parent], self.links[parent]);
        for run in self.tree.children(run) {
            self.nodes.push(node.turn(self.tree.turn(run)));
            self.links.push(Link { root, parent: parent as u32, run });
        }
    }

    /// Searches from the children gathered from `start` on, and drops them.
    fn descend(&mut self, start: usize, left: usize) -> Result<(), TableError> {
        if start < self.nodes.len() {
            self.prune_and_expand(start..self.nodes.len(), left - 1)?;
            self.nodes.truncate(start);
            self.links.truncate(start);
        }
        Ok(())
    }

    fn arrive(&mut self, index: usize) {
        let (mut steps, mut link) = (Vec::with_capacity(self.length), self.links[index]);
        for _ in 0..self.length {
            steps.extend(self.tree.steps(link.run));
            link = self.links[link.parent as usize];
        }
        steps.reverse();
        self.is_solved[link.root as usize] = true;
        if (self.visit)(link.root as usize, steps).is_break() {
            self.first_wanted = link.root + 1;
        }
    }
}
