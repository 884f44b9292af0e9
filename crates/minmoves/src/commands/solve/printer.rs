//! The reply to each position, as text or as JSON.

use std::fmt::Display;
use std::io::{self, Write};

use minmoves_core::hash::Metric;
use minmoves_core::{Moves, WithNext};

use super::solvers::{AllWithNext, Solver, Steps};
use crate::batch::INVALID;
use crate::cli::Solve;
use crate::context::Context;
use crate::failure::Failure;
use crate::picture::{Palette, Picture, Replay};
use crate::wording::{counted, write_json_line};

#[derive(serde::Serialize)]
struct Refusal {
    error: String,
}

pub struct Printer<'a, S> {
    pub args: &'a Solve,
    pub solver: &'a S,
    metric: Metric,
    /// `None` unless there are pictures to draw.
    palette: Option<Palette>,
    legend: &'static str,
}

impl<'a, S: Solver> Printer<'a, S> {
    pub fn new(args: &'a Solve, context: &Context, solver: &'a S, legend: &'static str) -> Self {
        let metric = args.metric.map(Metric::from).unwrap_or_default();
        Self { args, solver, metric, palette: args.show.then(|| context.palette()), legend }
    }

    /// Solves and prints `starts`, which are the cases from number `first` on.
    pub fn replies(
        &self,
        first: u64,
        starts: &[S::Start],
        out: &mut dyn Write,
    ) -> Result<(), Failure> {
        let answers = self.search(starts)?;
        for ((number, &start), found) in (first..).zip(starts).zip(answers) {
            self.begin_reply(number, out).map_err(Failure::Write)?;
            if self.args.json {
                self.print_json(start, &found.solution, &found.next, out)?;
            } else {
                self.print_text(start, &found.solution, &found.next, out)?;
            }
            self.end_reply(out).map_err(Failure::Write)?;
        }
        Ok(())
    }

    pub fn refuse(&self, number: u64, error: &dyn Display, out: &mut dyn Write) -> io::Result<()> {
        self.begin_reply(number, out)?;
        if self.args.json {
            write_json_line(out, &Refusal { error: error.to_string() })?;
        } else {
            writeln!(out, "{INVALID}")?;
        }
        self.end_reply(out)
    }

    /// Finds what the options ask for, and leaves the rest empty. `--all` searches as it prints.
    fn search(&self, starts: &[S::Start]) -> Result<AllWithNext<S>, Failure> {
        if self.args.next {
            return self.solver.first_solutions_with_next(starts);
        }
        let solutions = if self.args.all {
            vec![Moves::default(); starts.len()]
        } else {
            self.solver.first_solutions(starts)?
        };
        Ok(solutions.into_iter().map(|solution| WithNext { solution, next: Vec::new() }).collect())
    }

    /// Whether a reply can take several lines.
    fn is_long(&self) -> bool {
        let Solve { all, show, words, hint, json, .. } = *self.args;
        (all || show || words || hint) && !json
    }

    /// A blank line parts long replies.
    fn begin_reply(&self, number: u64, out: &mut dyn Write) -> io::Result<()> {
        if self.is_long() && !self.args.positions.lines && number > 1 {
            writeln!(out)?;
        }
        Ok(())
    }

    /// In a conversation the blank line ends each reply instead, so that the caller need not wait.
    fn end_reply(&self, out: &mut dyn Write) -> io::Result<()> {
        if self.is_long() && self.args.positions.lines {
            writeln!(out)?;
        }
        Ok(())
    }

    /// Calls `print` with each solution to show, and whether it is the first.
    fn for_each_shown(
        &self,
        start: S::Start,
        first: &Steps<S>,
        mut print: impl FnMut(&Steps<S>, bool) -> io::Result<()>,
    ) -> Result<(), Failure> {
        if !self.args.all {
            return print(first, true).map_err(Failure::Write);
        }
        let mut is_first = true;
        self.solver.all_solutions(start, &mut |steps| {
            print(steps, std::mem::take(&mut is_first)).map_err(Failure::Write)
        })
    }

    fn print_text(
        &self,
        start: S::Start,
        first: &Steps<S>,
        next: &[Steps<S>],
        out: &mut dyn Write,
    ) -> Result<(), Failure> {
        if self.args.next {
            let moves = Vec::from_iter(next.iter().map(ToString::to_string)).join(" ");
            let moves = if next.is_empty() { "none, already solved" } else { &moves };
            writeln!(out, "next: {moves}").map_err(Failure::Write)?;
            if !self.is_long() {
                return Ok(());
            }
        }
        self.for_each_shown(start, first, |steps, is_first| {
            if self.palette.is_some() && !is_first {
                writeln!(out)?;
            }
            self.print_solution(start, steps, out)
        })
    }

    fn print_solution(
        &self,
        start: S::Start,
        steps: &Steps<S>,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let in_spins = self.metric == Metric::Spin;
        let noun = if in_spins { "spin" } else { "move" };
        match S::measure(steps, self.metric) {
            (0, _) => writeln!(out, "0 {noun}s: already solved")?,
            (length, _) if self.args.hint => {
                writeln!(out, "{} left", counted(length as u64, noun))?
            }
            (length, moves) => writeln!(out, "{}: {moves}", counted(length as u64, noun))?,
        }
        let replay = Replay { start, steps };
        if self.args.hint {
            replay.first_turn().list(out)?;
        } else if self.args.words {
            replay.list(out)?;
        }
        let Some(palette) = self.palette else { return Ok(()) };
        writeln!(out)?;
        if self.args.hint {
            replay.draw_hint(self.legend, palette, out)
        } else {
            replay.draw(self.legend, palette, in_spins || self.args.words, true, out)
        }
    }

    /// Written by hand so that the solutions stream. No position or move needs escaping.
    fn print_json(
        &self,
        start: S::Start,
        first: &Steps<S>,
        next: &[Steps<S>],
        out: &mut dyn Write,
    ) -> Result<(), Failure> {
        self.for_each_shown(start, first, |steps, is_first| {
            let (distance, moves) = S::measure(steps, self.metric);
            if !is_first {
                return write!(out, r#","{moves}""#);
            }
            let position = S::name(start);
            let replay = Replay { start, steps };
            write!(out, r#"{{"position":"{position}","distance":{distance}"#)?;
            if self.args.hint {
                return write_words(&replay.first_turn(), out);
            }
            write!(out, r#","moves":"{moves}""#)?;
            if self.args.words {
                write_words(&replay, out)?;
            }
            if self.args.all {
                write!(out, r#","solutions":["{moves}""#)?;
            }
            Ok(())
        })?;
        self.end_json(next, out).map_err(Failure::Write)
    }

    fn end_json(&self, next: &[Steps<S>], out: &mut dyn Write) -> io::Result<()> {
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

fn write_words(replay: &Replay<'_, impl Picture>, out: &mut dyn Write) -> io::Result<()> {
    out.write_all(br#","words":"#)?;
    Ok(serde_json::to_writer(out, &replay.turns())?)
}
