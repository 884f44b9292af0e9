//! IDA*, in move order, for many positions at once.
//!
//! Lengths are tried from 0 upward, so each position along a solution is exactly as far from a goal
//! as there are moves left, and a pruning table rules out the others. The search is depth-first, but
//! expands a slice of nodes at a time. Their table reads then overlap, since the processor need not
//! see the result of one before it starts the next.

use std::iter;
use std::num::NonZeroU64;
use std::ops::{ControlFlow, Range};

use super::key::Key;
use super::mirrors::Mirrors;
use super::moves::Move;
use super::position::Position;
use super::tables::pruning::PruningTable;
use super::tree::{LastTurn, Link, MAX_PROBES, Tree, admit_all};
use crate::cpu::Cpu;
use crate::puzzle::{Moves, WithNext};
use crate::tables::error::TableError;

/// The nodes expanded together. More would waste work past the first solution.
const WIDTH: usize = 64;
/// The positions searched together. A [`Link`] must have room for their numbers.
const MAX_ROOTS: usize = 1024;

/// The places of the bits that are set, lowest first.
#[inline(always)]
fn set_bits(mut bits: u64) -> impl Iterator<Item = usize> {
    iter::from_fn(move || {
        let lowest = NonZeroU64::new(bits)?.trailing_zeros();
        bits &= bits - 1;
        Some(lowest as usize)
    })
}

/// A search of the sequences in `tree`, as far as `limit` moves.
pub(super) struct Search<'a, 't> {
    pub(super) tree: &'a Tree,
    pub(super) table: &'a PruningTable<'t>,
    pub(super) limit: usize,
    pub(super) cpu: Cpu,
}

/// What to find for each position.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Wanted {
    FirstSolution,
    /// The same search, with its last length tried to the end.
    NextMovesToo,
}

/// Takes a root's number and a solution, and says whether it wants more of that root's.
type Visit<'a> = &'a mut dyn FnMut(usize, Vec<Move>) -> ControlFlow<()>;

impl<'a, 't> Search<'a, 't> {
    pub(super) fn new(table: &'a PruningTable<'t>, limit: usize) -> Self {
        Self { tree: &table.in_memory.tree, table, limit, cpu: Cpu::detect() }
    }

    /// The answer for each root that has a solution within the limit.
    pub(super) fn first_solutions(
        &self,
        roots: &[Key],
        wanted: Wanted,
    ) -> Result<Vec<Option<WithNext<Position>>>, TableError> {
        let mut answers = vec![None; roots.len()];
        for (roots, answers) in roots.chunks(MAX_ROOTS).zip(answers.chunks_mut(MAX_ROOTS)) {
            self.deepen(roots, &mut |root, steps| {
                let first_moves = match wanted {
                    Wanted::FirstSolution => Vec::new(),
                    Wanted::NextMovesToo => self.tree.first_moves(&steps),
                };
                let first = WithNext { solution: Moves(steps), next: Vec::new() };
                let next = &mut answers[root].get_or_insert(first).next;
                for steps in first_moves {
                    if let Err(place) = next.binary_search_by(|known| known.0.cmp(&steps)) {
                        next.insert(place, Moves(steps));
                    }
                }
                match wanted {
                    Wanted::FirstSolution => ControlFlow::Break(()),
                    Wanted::NextMovesToo => ControlFlow::Continue(()),
                }
            })?;
        }
        Ok(answers)
    }

    /// Visits the shortest solutions in order, until `visit` fails, and says whether there are any.
    pub(super) fn all_solutions<E: From<TableError>>(
        &self,
        root: Key,
        mut visit: impl FnMut(Vec<Move>) -> Result<(), E>,
    ) -> Result<bool, E> {
        let mut visited = Ok(false);
        Search { tree: &self.tree.with_ties(), ..*self }.deepen(&[root], &mut |_, steps| {
            visited = visit(steps).map(|()| true);
            if visited.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })?;
        visited
    }

    fn deepen(&self, roots: &[Key], visit: Visit<'_>) -> Result<(), TableError> {
        let mut stack = Stack {
            search: self,
            visit,
            links: (0..roots.len()).map(|root| Link::new(root, 0, LastTurn::NONE)).collect(),
            nodes: roots.iter().copied().map(Mirrors::of_key).collect(),
            length: 0,
            depth: 0,
            is_solved: vec![false; roots.len()],
            first_wanted: 0,
        };
        while stack.length <= self.limit && !stack.links.is_empty() {
            stack.depth = self.table.depth(stack.links.len(), stack.length);
            stack.first_wanted = 0;
            stack.explore(0, stack.length)?;
            stack.drop_solved_roots();
            stack.length += 1;
        }
        Ok(())
    }
}

/// The levels of a search: the unsolved roots, and on each level the children of a slice of it.
struct Stack<'a, 't> {
    search: &'a Search<'a, 't>,
    visit: Visit<'a>,
    links: Vec<Link>,
    /// The node of each link, and stale ones past them.
    nodes: Vec<Mirrors>,
    length: usize,
    /// The depth of the pruning table.
    depth: usize,
    is_solved: Vec<bool>,
    /// Each level is in order of root, and the roots before this one want no more solutions.
    first_wanted: usize,
}

impl Stack<'_, '_> {
    /// Searches from the top level, which begins at `start` and has `left` moves to go. It pushes the
    /// children of a few of its nodes, searches from those, and goes on to the next few.
    fn explore(&mut self, start: usize, left: usize) -> Result<(), TableError> {
        let mut next = start;
        let end = self.links.len();
        while next < end {
            next = self.search.cpu.run(
                #[inline(always)]
                |_| self.push_level(next..end, left),
            )?;
            if self.links.len() > end {
                self.explore(end, left - 1)?;
                self.links.truncate(end);
                next += self.links[next..].partition_point(|link| link.root() < self.first_wanted);
            }
        }
        Ok(())
    }

    /// Pushes a level of about [`WIDTH`] nodes: the children of those first `parents` that the table
    /// admits. Gives the first parent that it did not get to.
    #[inline(always)]
    fn push_level(&mut self, mut parents: Range<usize>, left: usize) -> Result<usize, TableError> {
        let level_start = parents.end;
        while !parents.is_empty() && self.links.len() < level_start + WIDTH {
            let slice = parents.start..parents.end.min(parents.start + MAX_PROBES);
            parents.start = slice.end;
            for offset in set_bits(self.admit(slice.clone(), left)?) {
                if left == 0 {
                    self.arrive(self.links[slice.start + offset]);
                } else {
                    self.link_children(slice.start + offset);
                }
            }
        }
        self.make_nodes(level_start);
        Ok(parents.start)
    }

    /// A bit for each node of `slice` that may be `left` moves from a goal.
    #[inline(always)]
    fn admit(&self, slice: Range<usize>, left: usize) -> Result<u64, TableError> {
        if left > self.depth {
            return Ok(admit_all(slice.len()));
        }
        self.search.table.admit(&self.nodes[slice.clone()], &self.links[slice], left)
    }

    /// Appending the padding too, and cutting it off, takes no loop.
    #[inline(always)]
    fn link_children(&mut self, parent: usize) {
        let link = self.links[parent];
        let children = self.search.tree.children(link.turn());
        let end = self.links.len() + children.len;
        self.links.extend(children.padded.map(|turn| Link::new(link.root(), parent, turn)));
        self.links.truncate(end);
    }

    /// Makes the node of each link of the top level, by turning its parent.
    #[inline(always)]
    fn make_nodes(&mut self, level_start: usize) {
        if self.nodes.len() < self.links.len() {
            self.nodes.resize(self.links.len(), self.nodes[0]);
        }
        let tree = self.search.tree;
        let (parents, children) = self.nodes.split_at_mut(level_start);
        for (child, link) in children.iter_mut().zip(&self.links[level_start..]) {
            *child = parents[link.parent()].rotate(tree.rotations(link.turn()));
        }
    }

    /// Follows the links back from a goal, and hands over the solution.
    fn arrive(&mut self, mut link: Link) {
        let root = link.root();
        if root < self.first_wanted {
            return;
        }
        let mut steps = Vec::with_capacity(self.length);
        for _ in 0..self.length {
            steps.extend(self.search.tree.steps(link.turn()));
            link = self.links[link.parent()];
        }
        steps.reverse();
        self.is_solved[root] = true;
        if (self.visit)(root, steps).is_break() {
            self.first_wanted = root + 1;
        }
    }

    fn drop_solved_roots(&mut self) {
        let mut kept = 0;
        for index in 0..self.links.len() {
            self.links[kept] = self.links[index];
            self.nodes[kept] = self.nodes[index];
            kept += usize::from(!self.is_solved[self.links[index].root()]);
        }
        self.links.truncate(kept);
    }
}
