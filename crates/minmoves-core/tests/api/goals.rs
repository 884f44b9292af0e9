//! Other goals, other colours and spins, against a naive search.

use std::ops::ControlFlow;

use minmoves_core::hash::{Colouring, Goal, GoalSolver, Metric, Position, Solver};
use minmoves_core::scramble::{Scrambler, seeds};
use minmoves_core::{Solve, Tables};

use crate::naive;
use crate::support::{Random, folder_with};

const SPINS: [&str; 10] = ["1", "11", "111", "2", "22", "222", "3", "33", "4", "44"];

fn tables() -> Tables {
    Tables::embedded(minmoves_tables::FILES)
}

fn play(cells: [u8; 24], digits: &str) -> [u8; 24] {
    digits.bytes().fold(cells, |cells, digit| naive::turn(cells, usize::from(digit - b'0')))
}

fn colouring(cells: [u8; 24]) -> Colouring {
    str::from_utf8(&cells).unwrap().parse().unwrap()
}

#[test]
fn random_goals_get_the_naive_solutions() {
    let mut random = Random::new(15);
    for round in 0..60 {
        let (metric, moves, depth, space) = match round % 2 {
            0 => (Metric::Step, &["1", "2", "3", "4"][..], 8, ""),
            _ => (Metric::Spin, &SPINS[..], 5, " "),
        };
        let mut goal: [u8; 24] =
            std::array::from_fn(|_| b"ab.xyz"[random.below(1 + round / 2 % 6)]);
        goal.copy_within(9..12, 21);
        let neighbours = |cells| moves.iter().map(|digits| play(cells, digits)).collect();
        let distances = naive::distances(goal, depth, neighbours);
        let solver = GoalSolver::open(&tables(), colouring(goal).into(), metric).unwrap();
        for _ in 0..40 {
            let start =
                (0..depth).fold(goal, |cells, _| play(cells, moves[random.below(moves.len())]));
            let mut paths = vec![(Vec::new(), start)];
            for left in (0..distances[&start]).rev() {
                let longer = |(path, cells): &(Vec<&'static str>, _)| {
                    Vec::from_iter(
                        moves
                            .iter()
                            .map(|&digits| ([path, &[digits][..]].concat(), play(*cells, digits))),
                    )
                };
                paths = paths
                    .iter()
                    .flat_map(longer)
                    .filter(|path| distances.get(&path.1) == Some(&left))
                    .collect();
            }

            let (start, mut all) = (colouring(start), Vec::new());
            let collect = &mut |steps: &minmoves_core::Moves<Position>| {
                all.push(metric.write(steps));
                ControlFlow::Continue(())
            };
            solver.for_each_solution(start, collect).unwrap();
            assert_eq!(all, Vec::from_iter(paths.iter().map(|path| path.0.join(space))));
            assert_eq!(metric.write(&solver.solve(start).unwrap()), all[0]);
            let mut next = Vec::from_iter(paths.iter().filter_map(|path| path.0.first().copied()));
            next.dedup();
            assert!(solver.next_moves(start).unwrap().iter().map(ToString::to_string).eq(next));
        }
    }
}

#[test]
fn a_recolouring_of_the_usual_goal_and_nothing_else_needs_the_tables() {
    let none = folder_with(&[]).1;
    let open = |goal: &str, metric| GoalSolver::open(&none, goal.parse().unwrap(), metric);
    for goal in ["wbbbwkkkwyyywgggwrrrw", "abcbadedaefeacbcafdfa"] {
        assert!(open(goal, Metric::Step).unwrap_err().is_missing());
        assert!(open(goal, Metric::Spin).is_ok());
    }
    assert!(open("wbbbwbbbwyyywgggwrrrw", Metric::Step).is_ok());

    let positions =
        Scrambler::<Position>::uniform().draw(&Vec::from_iter(seeds(16).take(50))).unwrap();
    let recolour = |position: Position| {
        let letters = Colouring::from(position).to_string();
        letters.replace('.', "w").replace('c', "b").replace('v', "k").parse::<Colouring>().unwrap()
    };
    let solver =
        GoalSolver::open(&tables(), recolour(Position::GOAL).into(), Metric::Step).unwrap();
    assert_eq!(
        solver.solve_many(&Vec::from_iter(positions.iter().copied().map(recolour))).unwrap(),
        Solver::open(&tables()).unwrap().solve_many(&positions).unwrap()
    );
}

#[test]
fn a_position_without_the_goals_pieces_is_refused() {
    let refusal = |goal: &str, position: &str| {
        let solver = GoalSolver::open(&tables(), goal.parse::<Goal>().unwrap(), Metric::Step);
        solver.unwrap().solve(position.parse().unwrap()).unwrap_err().to_string()
    };
    assert_eq!(
        refusal(".yyy.bbb.rrr.ooo.ggg.", ".yyy.bbb.rrr.ooo.ggb."),
        r#"extra: 1 "b" triangle (among cells 5, 7, 19); missing: 1 "g" triangle"#
    );
    assert_eq!(
        refusal("any", "wyyywbbbwrrrwooowgggb"),
        r#"extra: 1 "b" separator (among cells 6, 20); missing: 1 "w" separator"#
    );
    assert!(
        refusal("any", "bbbbbbbbbbbbrrrrrrrrr").ends_with("has 2 colours, but this goal has 6")
    );
    assert!("abcdefgabcdefgabcdefg".parse::<Goal>().unwrap_err().to_string().contains("7 colours"));
}

/// A batch of far positions makes the table deep, so near ones then meet every level and a root too.
#[test]
fn a_deep_table_gives_near_positions_the_spins_that_a_shallow_one_does() {
    let mut random = Random::new(24);
    for (goal, start) in [
        ("any", ".ccc.vvv.yyy.ggg.rrr."),
        (".ccc.vvv.yyy.ggg.rrr.", ".ccc.vvv.yyy.ggg.rrr."),
        ("aabbccddeeffaabbccdde", "aabbccddeeffaabbccdde"),
        // Symmetric, and with wheels that equal their own rotations.
        ("aaaaaaaaabbbaaaaaaaaa", "aaaaaaaaabbbaaaaaaaaa"),
        ("bababbbabaaababbbabab", "bababbbabaaababbbabab"),
        ("bbbbbbbbbbbbrrrrrrrrr", "bbbbbbbbbbbbrrrrrrrrr"),
    ] {
        let open = || GoalSolver::open(&tables(), goal.parse().unwrap(), Metric::Spin).unwrap();
        let mut scrambled = |spins| {
            let digits = String::from_iter((0..spins).map(|_| SPINS[random.below(SPINS.len())]));
            let steps: minmoves_core::Moves<Position> = digits.parse().unwrap();
            start.parse::<Colouring>().unwrap().play(&steps)
        };
        let deep = open();
        deep.solve_many(&Vec::from_iter((0..300).map(|_| scrambled(60)))).unwrap();
        for position in (0..100).map(|round| scrambled(round % 12)) {
            let steps = deep.solve(position).unwrap();
            let shallow = open();
            assert_eq!(steps, shallow.solve(position).unwrap(), "{position} to {goal}");
            assert_eq!(deep.next_moves(position).unwrap(), shallow.next_moves(position).unwrap());
        }
    }
}
