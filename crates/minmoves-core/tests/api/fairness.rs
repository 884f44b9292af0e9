//! A toy's scrambles, against a full search.

use std::collections::{HashMap, HashSet};

use minmoves_core::Tables;
use minmoves_core::hash::{GoalSolver, Metric};
use minmoves_core::scramble::{Scrambler, seeds};

use crate::naive;

type Cells = [u8; 24];

const AVENGER: &str = "wkkkwyyywgggwbbbwrrrw";
const SIX_COLOURS: &str = "abcdefbadcfeceafdbbca";
const NOVICE: &str = "bbbbbbbbbbbbrrrrrrrrr";
/// One odd separator and one odd triangle make 110 positions.
const SMALL_TOY: &str = "xxaaaaaaaaaaaaaaaaaaa";
const DRAWS_FOR_EACH: usize = 25;

fn cells(letters: &str) -> Cells {
    format!("{letters}{}", &letters[9..12]).into_bytes().try_into().unwrap()
}

/// What each move leads to.
fn neighbours(start: Cells, metric: Metric) -> Vec<Cells> {
    let mut neighbours = Vec::new();
    for wheel in [1, 2] {
        let mut cells = start;
        for steps in 1..=5 {
            cells = naive::turn(cells, wheel);
            if metric == Metric::Spin || steps == 1 || steps == 5 {
                neighbours.push(cells);
            }
        }
    }
    neighbours
}

fn has_ties(cells: Cells, metric: Metric, distances: &HashMap<Cells, u8>) -> bool {
    let mut nearer = neighbours(cells, metric);
    nearer.retain(|moved| distances.get(moved).is_some_and(|&found| found < distances[&cells]));
    match nearer[..] {
        [] => false,
        [only] => has_ties(only, metric, distances),
        _ => true,
    }
}

fn positions_at(goal: &str, metric: Metric, distance: u8, ties: bool) -> HashSet<Cells> {
    let distances = naive::distances(cells(goal), distance, |cells| neighbours(cells, metric));
    let mut positions = HashSet::from_iter(distances.keys().copied());
    positions.retain(|cells| distances[cells] == distance);
    positions.retain(|&cells| !ties || has_ties(cells, metric, &distances));
    positions
}

fn assert_fair(goal: &str, metric: Metric, distance: u8, ties: bool) {
    let positions = positions_at(goal, metric, distance, ties);
    let tables = Tables::embedded(minmoves_tables::FILES);
    let solver = GoalSolver::open(&tables, goal.parse().unwrap(), metric).unwrap();
    let distances = distance.into()..=distance.into();
    let scrambler = Scrambler::for_toy(&solver, Some(distances), ties).unwrap();
    let seeds = Vec::from_iter(seeds(1).take(DRAWS_FOR_EACH * positions.len()));

    let mut times = HashMap::new();
    for position in scrambler.draw(&seeds).unwrap() {
        *times.entry(cells(&position.to_string())).or_insert(0.0) += 1.0;
    }
    let expected = DRAWS_FOR_EACH as f64;
    let deviation = |found: &f64| (found - expected).powi(2) / expected;
    let chi_squared: f64 = times.values().map(deviation).sum();
    // A fair draw goes over this less than once in a thousand seeds.
    let freedom = positions.len() as f64 - 1.0;
    let limit = freedom + 4.0 * (2.0 * freedom).sqrt() + 5.0;

    let case = format!("{goal} at {distance} {metric}s, {} positions", positions.len());
    assert!(chi_squared < limit, "{case}: chi-squared is {chi_squared:.0}, over {limit:.0}");
    assert!(positions.len() > 1 && positions == times.into_keys().collect(), "{case}");
}

#[test]
fn many_colours_in_steps() {
    assert_fair(AVENGER, Metric::Step, 6, false);
    assert_fair(SIX_COLOURS, Metric::Step, 5, false);
}

#[test]
fn many_colours_in_spins() {
    assert_fair(AVENGER, Metric::Spin, 4, false);
    assert_fair(SIX_COLOURS, Metric::Spin, 3, false);
}

#[test]
fn many_colours_with_ties() {
    assert_fair(AVENGER, Metric::Step, 7, true);
    assert_fair(AVENGER, Metric::Spin, 4, true);
}

#[test]
fn few_colours_in_steps() {
    assert_fair(NOVICE, Metric::Step, 6, false);
    assert_fair(NOVICE, Metric::Step, 6, true);
}

#[test]
fn few_colours_in_spins() {
    assert_fair(NOVICE, Metric::Spin, 4, false);
    assert_fair(NOVICE, Metric::Spin, 4, true);
}

#[test]
fn distances_with_more_walks_than_the_toy_has_positions() {
    for ties in [false, true] {
        assert_fair(SMALL_TOY, Metric::Step, 7, ties);
        assert_fair(SMALL_TOY, Metric::Spin, 4, ties);
    }
}
