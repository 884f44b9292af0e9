//! The paths that were released with table format version 2, used as a program of that day would. If
//! this stops compiling, such a program has broken too: add to it, and change nothing.

use std::error::Error;
use std::io::ErrorKind;
use std::ops::RangeInclusive;
use std::path::Path;

use minmoves_core::grid::Board;
use minmoves_core::hash::{self, Colouring, Goal, GoalSolver, Metric, Position, SolveError};
use minmoves_core::input::{Event, Options, Readable, Reader};
use minmoves_core::judge::{self, Judge, Mistake, Score, Verdict};
use minmoves_core::scramble::{Scramble, ScrambleError, Scrambler, Seed, seeds};
use minmoves_core::{Moves, PositionError, Solve, TableError, Tables};

use crate::public_api::{Outcome, is_error, is_shared, is_text, is_value};

fn tables() -> Tables {
    Tables::embedded(minmoves_tables::FILES)
}

fn mark_own_answer<P: Judge + Scramble>() -> Outcome<Score> {
    let solver = P::Solver::open(&tables())?;
    let distances: Option<RangeInclusive<usize>> = Some(P::MIN_TIE_DISTANCE..=P::MAX_DISTANCE / 2);
    let seeds: Vec<Seed> = seeds(1).take(1).collect();
    let _: Result<Vec<P>, TableError> = Scrambler::<P>::uniform().draw(&seeds);
    let position: P = Scrambler::<'_, P>::new(&solver, distances, true)?.draw(&seeds)?[0];
    let _: String = position.to_input();
    let solutions: Vec<Moves<P>> = solver.solve_many(&[position])?;
    let next: Vec<P::Move> = solver.next_moves(position)?;
    assert_eq!(next[0], solutions[0][0]);

    let answer: P::Answer = P::answers(&solver, &[position])?.remove(0);
    let mut line = Vec::new();
    P::write_line(1, Ok::<_, &PositionError>(&answer), &mut line);
    let line = String::from_utf8(line)?.trim_end().to_owned();
    assert_eq!(position.verdict(1, &answer, &line), None::<Verdict>);
    judge::mark(&solver, [Ok(Some(position))], [Ok(line)], |mistake: Mistake<P>| {
        let Mistake { case, position, verdict, got, expected, .. } = mistake;
        let _: (u64, Option<P>, Option<String>, Option<String>) = (case, position, got, expected);
        Err::<(), Box<dyn Error + Send + Sync>>(verdict.name().into())
    })
}

#[test]
fn of_the_judge_and_the_scrambler() -> Outcome {
    for score in [mark_own_answer::<Board>()?, mark_own_answer::<Position>()?] {
        let Score { right, wrong, unjudged, extra, is_cut_off, .. } = score;
        assert_eq!((right, wrong + unjudged + extra, is_cut_off), (score.cases(), 0_u64, false));
        assert_ne!(score, Score::default());
    }
    let _: fn(&minmoves_core::grid::Solver, &[Board]) -> Result<Vec<usize>, _> = Board::answers;
    let _: fn(&hash::Solver, &[Position]) -> Result<Vec<hash::Answer>, _> = Position::answers;
    let _ = [
        Verdict::DoesNotSolve,
        Verdict::NotShortest,
        Verdict::NotSmallest,
        Verdict::OverLimit,
        Verdict::MissedSolution,
        Verdict::WrongNumber,
        Verdict::WrongLabel,
        Verdict::Unreadable,
        Verdict::MissingLine,
        Verdict::ExtraLine,
    ];
    let _: [fn(usize) -> ScrambleError; 2] = [ScrambleError::Range, ScrambleError::NoTies];
    let _: fn(TableError) -> ScrambleError = ScrambleError::Table;
    let _: fn(&Seed, &Seed) -> std::cmp::Ordering = Seed::cmp;
    is_value::<Verdict>();
    is_text::<Verdict>();
    is_error::<ScrambleError>();
    is_shared::<(Mistake<Board>, Score, Seed)>();
    Ok(())
}

fn first_event<P: Readable>(mut reader: Reader<P, &[u8]>) -> Outcome<Event<P>> {
    Ok(reader.next().ok_or("no event")??)
}

#[test]
fn of_toys() -> Outcome {
    let toy: Colouring = "oo.yyy.bbb.o.ggg.rrr.".parse()?;
    let goal: Goal = ".yyy.bbb.ooo.ggg.rrr.".parse()?;
    let solver = GoalSolver::open(&tables(), goal, Metric::default())?;
    solver.expect_batch(1_u64);
    let steps: Moves<Position> = solver.solve(toy)?;
    assert_eq!(Goal::from(toy.play(&steps)), goal);
    assert_eq!((Metric::Step.length(&steps), Metric::Spin.write(&steps)), (1_usize, "3".into()));
    let _: [Result<Vec<Moves<Position>>, SolveError>; 2] =
        [solver.solve_many(&[toy]), solver.next_moves(toy)];
    solver.for_each_solution(toy, |_: &Moves<Position>| Ok::<(), SolveError>(()))?;
    assert!(matches!(solver.solve(Position::GOAL.into()), Err(SolveError::Position(_))));
    let _: fn(TableError) -> SolveError = SolveError::Table;
    let _: [Result<(), PositionError>; 2] = [Goal::ANY.check(toy), Goal::USUAL.check(toy)];

    let mut options = Options::default();
    options.lines = true;
    let line: String = toy.as_written();
    let reader = Reader::new(line.as_bytes(), options).for_goal(goal);
    assert_eq!(first_event(reader)?, Event::Case(toy));
    let error = line.parse::<Position>().unwrap_err();
    assert!(error.has_own_letters() && !error.is_other_puzzle());

    is_value::<Metric>();
    is_text::<Colouring>();
    is_error::<SolveError>();
    is_shared::<(Colouring, Goal, GoalSolver)>();
    Ok(())
}

#[test]
fn of_tables() -> Outcome {
    let error = hash::Solver::open(&Tables::in_dir("nowhere")).unwrap_err();
    let _: (Option<&Path>, Option<ErrorKind>) = (error.path(), error.io_kind());
    assert!(!error.is_too_new());
    let table = minmoves_store::Table::from_bytes(minmoves_tables::FILES[0].1)?;
    assert!(table.format_version() <= minmoves_store::FORMAT_VERSION);
    Ok(())
}
