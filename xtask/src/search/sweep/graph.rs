//! Where each move sends each row and each column.

use std::collections::HashMap;

use minmoves_core::Puzzle;
use minmoves_core::hash::{Metric, Move, Position};
use minmoves_core::layout::Mirrors;
use minmoves_core::layout::complete::{self, GROUPS, ORDERS, TRIANGLE_RANKS};
use rayon::prelude::*;

use super::shuffle::{ColumnMaps, Route, Shuffle};
use crate::search::moves;

/// One move from a row: the row it reaches, and the column map that brings that row's bits back.
pub struct Link {
    pub row: usize,
    pub map: usize,
}

pub struct Row {
    pub triangles: Position,
    /// The arrangements of triangles that this row stands for.
    pub images: u64,
    pub links: Vec<Link>,
}

pub struct Graph {
    /// In order of triangle rank.
    pub rows: Vec<Row>,
    /// For each move, a map for each of the four mirror images that may follow it.
    pub columns: ColumnMaps,
    /// A position with each column's separators.
    separators: Vec<Position>,
}

impl Graph {
    pub fn new(metric: Metric) -> Self {
        let moves = moves::of_hash(metric);
        let column = |position| {
            let (group, order) = complete::column(position);
            group * ORDERS + order
        };
        let (rows, (separators, columns)) = rayon::join(
            || rows(&moves),
            || {
                let separators = one_of_each(GROUPS * ORDERS, column);
                let columns = column_maps(&moves, &separators);
                (separators, columns)
            },
        );
        Self { rows, columns, separators }
    }

    /// `position` must be the mirror image that has a row.
    pub fn row_of(&self, position: Position) -> usize {
        let rank = complete::triangle_rank(position);
        self.rows.partition_point(|row| complete::triangle_rank(row.triangles) < rank)
    }

    pub fn position(&self, row: usize, group: usize, order: usize) -> Position {
        complete::combine(self.rows[row].triangles, self.separators[group * ORDERS + order])
    }
}

/// A position for each value of `rank`, found by playing moves.
fn one_of_each(ranks: usize, rank: impl Fn(Position) -> usize) -> Vec<Position> {
    let mut found = vec![None; ranks];
    let mut stack = vec![Position::GOAL];
    while let Some(position) = stack.pop() {
        if let slot @ None = &mut found[rank(position)] {
            *slot = Some(position);
            // Clockwise turns alone reach everything.
            stack.extend(
                [Move::LeftClockwise, Move::RightClockwise].map(|step| position.apply(step)),
            );
        }
    }
    found.into_iter().map(|position| position.expect("every arrangement is reachable")).collect()
}

fn rows(moves: &[Vec<Move>]) -> Vec<Row> {
    let mut triangles = one_of_each(TRIANGLE_RANKS, complete::triangle_rank);
    triangles.retain(|&position| complete::image_with_row(Mirrors::of(position)) == 0);
    let mut row_of_rank = vec![0; TRIANGLE_RANKS];
    for (row, &position) in triangles.iter().enumerate() {
        row_of_rank[complete::triangle_rank(position)] = row;
    }
    let row = |triangles: Position| {
        let link = |(number, steps): (usize, &Vec<Move>)| {
            let moved = Mirrors::of(triangles.play(steps));
            let image = complete::image_with_row(moved);
            Link {
                row: row_of_rank[complete::triangle_rank(moved.positions()[image])],
                map: 4 * number + image,
            }
        };
        let ranks = Mirrors::of(triangles).positions().map(complete::triangle_rank);
        let symmetries = ranks.iter().filter(|&&rank| rank == ranks[0]).count() as u64;
        Row {
            triangles,
            images: 4 / symmetries,
            links: moves.iter().enumerate().map(link).collect(),
        }
    };
    triangles.into_par_iter().map(row).collect()
}

fn column_maps(moves: &[Vec<Move>], separators: &[Position]) -> ColumnMaps {
    let mut maps = ColumnMaps {
        routes: vec![[Route::default(); GROUPS]; 4 * moves.len()],
        shuffles: Vec::new(),
    };
    let mut shuffle_numbers = HashMap::new();
    for (number, steps) in moves.iter().enumerate() {
        let reached: Vec<[(usize, usize); 4]> = (separators.par_iter())
            .map(|position| Mirrors::of(position.play(steps)).positions().map(complete::column))
            .collect();
        for (group, reached) in reached.chunks(ORDERS).enumerate() {
            for (image, &(source_group, _)) in reached[0].iter().enumerate() {
                let sources: [u8; ORDERS] =
                    std::array::from_fn(|order| reached[order][image].1 as u8);
                let shuffle = *shuffle_numbers.entry(sources).or_insert_with(|| {
                    maps.shuffles.push(Shuffle::new(&sources));
                    maps.shuffles.len() as u16 - 1
                });
                maps.routes[4 * number + image][source_group] =
                    Route { group: group as u16, shuffle };
            }
        }
    }
    maps
}
