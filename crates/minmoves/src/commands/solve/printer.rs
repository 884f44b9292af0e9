//! The reply to each position, as text or as JSON.

use std::fmt::Display;
use std::io::{self, Write};
use std::ops::ControlFlow;

use minmoves_core::hash::Metric;
use minmoves_core::judge::INVALID;
use minmoves_core::{Moves, Solve, WithNext};

use crate::batch::output::Output;
use crate::cli::SolveArgs;
use crate::context::Context;
use crate::error::Error;
use crate::picture::{Palette, Picture, Replay};
use crate::wording::write_json_line;

type Steps<S> = Moves<<S as Picture>::Puzzle>;

#[derive(serde::Serialize)]
struct Refusal {
    error: String,
}

pub struct Printer<'a> {
    pub args: &'a SolveArgs,
    /// `None` unless there are pictures to draw.
    palette: Option<Palette>,
    legend: &'static str,
}

impl<'a> Printer<'a> {
    pub fn new(args: &'a SolveArgs, context: &Context, legend: &'static str) -> Self {
        Self { args, palette: args.show.then(|| context.palette()), legend }
    }

    /// Solves and prints `starts`, which are the cases from number `first` on.
    pub fn replies<S: Picture, Solver: Solve<S::Puzzle, S>>(
        &self,
        solver: &Solver,
        first: u64,
        starts: &[S],
        out: &mut Output<'_>,
    ) -> Result<(), Error>
    where
        Error: From<Solver::Error>,
    {
        let answers = self.search(solver, starts)?;
        for ((number, &start), found) in (first..).zip(starts).zip(answers) {
            self.begin_reply::<S>(number, &found.next, out).map_err(Error::Write)?;
            if self.args.all {
                let mut is_first = true;
                let mut printed = Ok(());
                solver.for_each_solution(start, &mut |steps| {
                    printed =
                        self.print_one_of_all(start, steps, std::mem::take(&mut is_first), out);
                    if printed.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
                })?;
                printed.map_err(Error::Write)?;
            } else {
                self.print_first(start, &found.solution, out).map_err(Error::Write)?;
            }
            self.end_reply::<S>(&found.next, out).map_err(Error::Write)?;
        }
        Ok(())
    }

    pub fn refuse(&self, number: u64, error: &dyn Display, out: &mut Output<'_>) -> io::Result<()> {
        self.part_from_previous(number, out)?;
        if self.args.json {
            write_json_line(out, &Refusal { error: error.to_string() })?;
        } else {
            writeln!(out, "{INVALID}")?;
        }
        self.part_from_next(out)
    }

    /// Finds what the options ask for, and leaves the rest empty. `--all` searches as it prints.
    fn search<S: Picture, Solver: Solve<S::Puzzle, S>>(
        &self,
        solver: &Solver,
        starts: &[S],
    ) -> Result<Vec<WithNext<S::Puzzle>>, Solver::Error> {
        if self.args.next {
            return solver.solve_many_with_next(starts);
        }
        let solutions = match self.args.all {
            true => vec![Moves::default(); starts.len()],
            false => solver.solve_many(starts)?,
        };
        Ok(solutions.into_iter().map(|solution| WithNext { solution, next: Vec::new() }).collect())
    }

    /// Whether a reply can take several lines.
    fn is_long(&self) -> bool {
        let SolveArgs { all, show, words, hint, json, .. } = *self.args;
        (all || show || words || hint) && !json
    }

    /// A blank line parts long replies.
    fn part_from_previous(&self, number: u64, out: &mut Output<'_>) -> io::Result<()> {
        if self.is_long() && !self.args.positions.lines && number > 1 {
            writeln!(out)?;
        }
        Ok(())
    }

    /// In a conversation the blank line ends each reply instead, so that the caller need not wait.
    fn part_from_next(&self, out: &mut Output<'_>) -> io::Result<()> {
        if self.is_long() && self.args.positions.lines {
            writeln!(out)?;
        }
        Ok(())
    }

    /// As text, the next moves come before the solutions.
    fn begin_reply<S: Picture>(
        &self,
        number: u64,
        next: &[Steps<S>],
        out: &mut Output<'_>,
    ) -> io::Result<()> {
        self.part_from_previous(number, out)?;
        if self.args.next && !self.args.json {
            let moves = Vec::from_iter(next.iter().map(ToString::to_string)).join(" ");
            writeln!(
                out,
                "next: {}",
                if next.is_empty() { "none, already solved" } else { &moves }
            )?;
        }
        Ok(())
    }

    fn end_reply<S: Picture>(&self, next: &[Steps<S>], out: &mut Output<'_>) -> io::Result<()> {
        if self.args.json { self.end_json::<S>(next, out) } else { self.part_from_next(out) }
    }

    fn print_first<S: Picture>(
        &self,
        start: S,
        steps: &Steps<S>,
        out: &mut Output<'_>,
    ) -> io::Result<()> {
        if self.args.json {
            self.begin_json(start, steps, out)
        } else if self.args.next && !self.is_long() {
            // The next moves are all that was asked for.
            Ok(())
        } else {
            self.print_text(start, steps, out)
        }
    }

    fn print_one_of_all<S: Picture>(
        &self,
        start: S,
        steps: &Steps<S>,
        is_first: bool,
        out: &mut Output<'_>,
    ) -> io::Result<()> {
        if !self.args.json {
            if self.palette.is_some() && !is_first {
                writeln!(out)?;
            }
            return self.print_text(start, steps, out);
        }
        if is_first {
            self.begin_json(start, steps, out)?;
        }
        self.print_json_moves::<S>(if is_first { r#","solutions":["# } else { "," }, steps, out)
    }

    fn print_text<S: Picture>(
        &self,
        start: S,
        steps: &Steps<S>,
        out: &mut Output<'_>,
    ) -> io::Result<()> {
        print_headline::<S>(steps, self.args.metric(), self.args.hint, out)?;
        let replay = Replay { start, steps };
        if self.args.hint {
            replay.first_turn().list(out)?;
        } else if self.args.words {
            replay.list(out)?;
        }
        let Some(palette) = self.palette else { return Ok(()) };
        writeln!(out)?;
        if self.args.hint {
            replay.render_hint(self.legend, palette, out)
        } else {
            let by_turn = self.args.metric() == Metric::Spin || self.args.words;
            replay.render(self.legend, palette, by_turn, true, out)
        }
    }

    /// The JSON is written by hand so that the solutions stream. No position or move needs escaping.
    fn begin_json<S: Picture>(
        &self,
        start: S,
        steps: &Steps<S>,
        out: &mut Output<'_>,
    ) -> io::Result<()> {
        let distance = S::length(steps, self.args.metric());
        let replay = Replay { start, steps };
        write!(out, r#"{{"position":"{}","distance":{distance}"#, start.name())?;
        if self.args.hint {
            return write_words(&replay.first_turn(), out);
        }
        self.print_json_moves::<S>(r#","moves":"#, steps, out)?;
        if self.args.words {
            write_words(&replay, out)?;
        }
        Ok(())
    }

    fn print_json_moves<S: Picture>(
        &self,
        before: &str,
        steps: &Steps<S>,
        out: &mut Output<'_>,
    ) -> io::Result<()> {
        out.write_all(before.as_bytes())?;
        out.write_all(b"\"")?;
        S::append_moves(steps, self.args.metric(), out.text());
        out.write_all(b"\"")
    }

    fn end_json<S: Picture>(&self, next: &[Steps<S>], out: &mut Output<'_>) -> io::Result<()> {
        if self.args.all {
            out.write_all(b"]")?;
        }
        if self.args.next {
            out.write_all(br#","next":["#)?;
            for (index, steps) in next.iter().enumerate() {
                write!(out, r#"{}"{steps}""#, if index == 0 { "" } else { "," })?;
            }
            out.write_all(b"]")?;
        }
        out.write_all(b"}\n")
    }
}

/// Such as `2 moves: D0 R2`. It avoids `write!`, which would take longer than solving a board does.
pub fn print_headline<S: Picture>(
    steps: &Steps<S>,
    metric: Metric,
    is_hint: bool,
    out: &mut Output<'_>,
) -> io::Result<()> {
    let length = S::length(steps, metric);
    out.write_all(itoa::Buffer::new().format(length).as_bytes())?;
    out.write_all(if metric == Metric::Spin { b" spin" } else { b" move" })?;
    if length != 1 {
        out.write_all(b"s")?;
    }
    if length == 0 {
        out.write_all(b": already solved")?;
    } else if is_hint {
        out.write_all(b" left")?;
    } else {
        out.write_all(b": ")?;
        S::append_moves(steps, metric, out.text());
    }
    out.write_all(b"\n")
}

fn write_words(replay: &Replay<'_, impl Picture>, out: &mut Output<'_>) -> io::Result<()> {
    out.write_all(br#","words":"#)?;
    Ok(serde_json::to_writer(out, &replay.turns())?)
}
