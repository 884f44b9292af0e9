//! IDA*, in move order, for many positions at once.
//!
//! Lengths are tried from 0 upward, so each position along a solution is exactly as far from a goal
//! as there are moves left, and a pruning table rules out the others. The search is depth-first, but
//! expands a slice of nodes at a time. Their table reads then overlap, since the processor need not
//! see the result of one before it starts the next.

use std::ops::ControlFlow;

use super::key::Key;
use super::mirrors::Mirrors;
use super::moves::Move;
use super::nodes::{Link, Nodes};
use super::position::Position;
use super::tables::prober::Prober;
use super::tables::pruning::PruningTable;
use super::tree::{LastTurn, Tree};
use crate::cpu::Cpu;
use crate::puzzle::{Moves, Visit, WithNext};
use crate::tables::error::TableError;

/// The nodes expanded together. More would waste work past the first solution.
const WIDTH: usize = 80;
/// The positions searched together. A [`Link`] must have room for their numbers.
const MAX_ROOTS: usize = 1024;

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
type Arrive<'a> = &'a mut dyn FnMut(usize, Vec<Move>) -> ControlFlow<()>;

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

    /// Visits the shortest solutions in order, until `visit` breaks off, and says whether there are any.
    pub(super) fn all_solutions(
        &self,
        root: Key,
        visit: Visit<'_, Position>,
    ) -> Result<bool, TableError> {
        let mut is_found = false;
        Search { tree: self.tree.with_ties(), ..*self }.deepen(&[root], &mut |_, steps| {
            is_found = true;
            visit(&Moves(steps))
        })?;
        Ok(is_found)
    }

    fn deepen(&self, roots: &[Key], visit: Arrive<'_>) -> Result<(), TableError> {
        let mut stack = Stack {
            search: self,
            visit,
            nodes: Nodes::new(),
            prober: Prober::new(self.cpu),
            length: 0,
            depth: 0,
            is_solved: vec![false; roots.len()],
            first_wanted: 0,
        };
        let node = |(root, &key)| (Mirrors::of_key(key), Link::new(root, 0, LastTurn::NONE));
        let mut unsolved = Vec::from_iter(roots.iter().enumerate().map(node));
        while stack.length <= self.limit && !unsolved.is_empty() {
            stack.nodes.reset(&unsolved);
            stack.depth = self.table.depth(unsolved.len(), stack.length);
            stack.first_wanted = 0;
            stack.explore(0, stack.length)?;
            unsolved.retain(|(_, link)| !stack.is_solved[link.root()]);
            stack.length += 1;
        }
        Ok(())
    }
}

/// The levels of a search: the unsolved roots, and on each level the children of a slice of it.
struct Stack<'a, 't> {
    search: &'a Search<'a, 't>,
    visit: Arrive<'a>,
    nodes: Nodes,
    prober: Prober,
    length: usize,
    /// The depth of the pruning table.
    depth: usize,
    is_solved: Vec<bool>,
    /// Each level is in order of root, and the roots before this one want no more solutions.
    first_wanted: usize,
}

impl Stack<'_, '_> {
    /// Searches from the top level, which begins at `start` and has `left` moves to go. It prunes the
    /// level, pushes the children of a slice of it, searches from those, and goes on to the next slice.
    fn explore(&mut self, start: usize, left: usize) -> Result<(), TableError> {
        let Search { tree, table, cpu, .. } = *self.search;
        if left <= self.depth {
            table.prune(self.nodes.frontier(start), left, &mut self.prober)?;
        }
        let end = self.nodes.len();
        if left == 0 {
            for place in start..end {
                self.arrive(self.nodes.links()[place]);
            }
            return Ok(());
        }
        let mut next = start;
        while next < end {
            let parents = next..end.min(next + WIDTH);
            next = parents.end;
            self.nodes.push_children(tree, parents, cpu);
            self.explore(end, left - 1)?;
            self.nodes.truncate(end);
            let untried = self.nodes.links()[next..].iter();
            next += untried.take_while(|link| link.root() < self.first_wanted).count();
        }
        Ok(())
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
            link = self.nodes.links()[link.parent()];
        }
        steps.reverse();
        self.is_solved[root] = true;
        if (self.visit)(root, steps).is_break() {
            self.first_wanted = root + 1;
        }
    }
}
