//! The rows of `tests/cases`, on every set of tables.

use std::thread;

use std::ops::ControlFlow;

use minmoves_core::grid::Board;
use minmoves_core::hash::{self, Answer, Position};
use minmoves_core::judge::Judge;
use minmoves_core::{Moves, Puzzle, Solve, Tables};

use crate::support::{Case, GRID_CASES, HASH_CASES, cases, shipped_dir};

/// Two threads share the solver.
pub fn check_cases<P: Puzzle>(solver: &P::Solver, tsv: &'static str) {
    let check = |case: &Case<P>| {
        let position = case.position;
        assert_eq!(solver.distance(position).unwrap(), case.distance, "{position}");
        assert_eq!(solver.solve(position).unwrap().to_string(), case.smallest, "{position}");
        let mut all: Vec<Moves<P>> = Vec::new();
        let collect = &mut |moves: &Moves<P>| {
            all.push(moves.clone());
            ControlFlow::Continue(())
        };
        solver.for_each_solution(position, collect).unwrap();
        assert_eq!(
            (all.len(), &*all[0].to_string()),
            (case.solutions, case.smallest),
            "{position}"
        );
        let mut firsts = Vec::from_iter(all.iter().filter_map(|moves| moves.first().copied()));
        firsts.dedup();
        let firsts = Vec::from_iter(firsts.into_iter().map(|step| Moves::from_iter([step])));
        assert_eq!(solver.next_moves(position).unwrap(), firsts, "{position}");
        assert!(all.is_sorted_by(|a, b| a[..] < b[..]), "{position}");
        assert!(
            all.iter()
                .all(|moves| moves.len() == case.distance && position.play(moves).is_solved())
        );
    };
    let cases = cases(tsv);
    let solutions = solver.solve_many(&Vec::from_iter(cases.iter().map(|case| case.position)));
    assert!(
        solutions.unwrap().iter().map(Moves::to_string).eq(cases.iter().map(|case| case.smallest))
    );
    thread::scope(|scope| {
        scope.spawn(|| cases.iter().step_by(2).for_each(check));
        cases.iter().skip(1).step_by(2).for_each(check);
    });
}

pub fn check_hash(tables: &Tables) {
    let solver = hash::Solver::open(tables).unwrap();
    for case in cases::<Position>(HASH_CASES) {
        let expected = match case.distance {
            0 => "PUZZLE ALREADY SOLVED",
            1..=16 => case.smallest,
            _ => "NO SOLUTION WAS FOUND IN 16 STEPS",
        };
        let answer = Position::answers(&solver, &[case.position]).unwrap().remove(0);
        assert_eq!(answer.to_string(), expected);
        assert_eq!(Answer::from_line(expected), Some(answer));
    }
    check_cases::<Position>(&solver, HASH_CASES);
}

#[test]
fn on_mapped_and_on_embedded_tables() {
    for tables in [Tables::in_dir(shipped_dir()), Tables::embedded(minmoves_tables::FILES)] {
        check_cases::<Board>(&Board::solver(&tables).unwrap(), GRID_CASES);
        check_hash(&tables);
    }
}

#[test]
fn the_visitor_can_stop_the_search() {
    fn visits<P: Puzzle>(tsv: &'static str) -> usize {
        let solver = P::solver(&Tables::embedded(minmoves_tables::FILES)).unwrap();
        let mut visits = 0;
        let stop = &mut |_: &Moves<P>| {
            visits += 1;
            ControlFlow::Break(())
        };
        solver.for_each_solution(cases::<P>(tsv).pop().unwrap().position, stop).unwrap();
        visits
    }
    assert_eq!((visits::<Board>(GRID_CASES), visits::<Position>(HASH_CASES)), (1, 1));
}

#[test]
fn a_long_batch_of_boards_gets_the_solutions_of_single_queries() {
    let solver = minmoves_core::grid::Solver::open(&Tables::in_dir(shipped_dir())).unwrap();
    let mut list = minmoves_core::scramble::TestCases::<Board>::new(&solver, 1).unwrap();
    let boards = list.draw(3000).unwrap();
    let one_by_one = Vec::from_iter(boards.iter().map(|&board| solver.solve(board).unwrap()));
    solver.expect_batch(u64::MAX);
    // The second time, every first move is remembered.
    for _ in 0..2 {
        assert!(solver.solve_many(&boards).unwrap() == one_by_one);
    }
    check_cases::<Board>(&solver, GRID_CASES);
}
