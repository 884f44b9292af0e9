//! The cases that are easier than one that failed.

use std::collections::HashSet;

use minmoves_core::judge::Judge;
use minmoves_core::{Solve, TableError};

use crate::tester::USUAL_FILE_LEN;
use crate::trial::{Case, positions};

pub struct NearerCases<P> {
    /// In order of distance.
    pub cases: Vec<Case<P>>,
    pub has_every_distance: bool,
}

impl<P: Judge> NearerCases<P> {
    /// The cases of `pool` that are nearer than `failed`. With `may_add_cases`, also the positions on its
    /// way to the goal, since the step that goes wrong is likely to be in one of those too.
    pub fn new(
        solver: &P::Solver,
        failed: P,
        pool: &[Case<P>],
        may_add_cases: bool,
    ) -> Result<Self, TableError> {
        let solution = solver.solve(failed)?;
        let mut candidates = Vec::new();
        if may_add_cases {
            let on_the_way = (1..=solution.len()).map(|moves| failed.play(&solution[..moves]));
            candidates.extend(on_the_way.map(Case::generated));
        }
        candidates.extend(pool);

        let solutions = solver.solve_many(&positions(&candidates))?;
        let mut seen = HashSet::new();
        let nearer = solutions.iter().map(|moves| moves.len()).zip(candidates);
        let nearer = nearer
            .filter(|&(distance, case)| distance < solution.len() && seen.insert(case.position));

        let mut by_distance = vec![Vec::new(); solution.len()];
        // A file longer than the pool might fail for its length alone.
        for (distance, case) in nearer.take(pool.len().max(USUAL_FILE_LEN)) {
            by_distance[distance].push(case);
        }
        let has_every_distance = by_distance.iter().all(|cases| !cases.is_empty());
        Ok(Self { cases: by_distance.concat(), has_every_distance })
    }
}
