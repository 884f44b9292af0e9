//! The reply to one position, as text or as JSON.

use std::fmt::Display;
use std::io::{self, Write};

use minmoves_core::Moves;
use minmoves_core::input::BadCase;

use super::question::Question;
use crate::batch::INVALID;
use crate::cli::{MetricName, Solve};
use crate::failure::Failure;
use crate::picture::{Palette, Replay};
use crate::wording::{counted, write_json_line};

#[derive(serde::Serialize)]
struct Refusal {
    error: String,
}

/// A position's first solution, or `None` where the reply finds its own.
type First<Q> = Option<Moves<<Q as Question>::Puzzle>>;

pub struct Printer<Q> {
    pub args: &'static Solve,
    pub question: Q,
    pub palette: Option<Palette>,
}

impl<Q: Question> Printer<Q> {
    pub fn first_solutions(&self, starts: &[Q::Start]) -> Result<Vec<First<Q>>, Failure> {
        if self.args.all || self.is_hint() {
            return Ok(starts.iter().map(|_| None).collect());
        }
        Ok(self.question.solve_many(starts)?.into_iter().map(Some).collect())
    }

    /// Whether the next moves are all that is wanted.
    fn is_hint(&self) -> bool {
        self.args.next && !self.args.json && !self.is_long()
    }

    /// Whether a reply can take several lines.
    fn is_long(&self) -> bool {
        (self.args.all || self.args.show || self.args.words) && !self.args.json
    }

    /// A blank line parts long replies. In a conversation it ends each, so the caller need not wait.
    pub fn case(
        &self,
        number: u64,
        case: Result<(Q::Start, First<Q>), &BadCase>,
        out: &mut dyn Write,
    ) -> Result<(), Failure> {
        if self.is_long() && !self.args.positions.lines && number > 1 {
            writeln!(out)?;
        }
        match case {
            Ok((start, first)) => self.reply(start, first, out)?,
            Err(case) => self.refuse(case, out)?,
        }
        if self.is_long() && self.args.positions.lines {
            writeln!(out)?;
        }
        Ok(())
    }

    pub fn refuse(&self, error: &impl Display, out: &mut dyn Write) -> io::Result<()> {
        match self.args.json {
            true => write_json_line(out, &Refusal { error: error.to_string() }),
            false => writeln!(out, "{INVALID}"),
        }
    }

    pub fn reply(
        &self,
        start: Q::Start,
        first: First<Q>,
        out: &mut dyn Write,
    ) -> Result<(), Failure> {
        let next = self.args.next.then(|| self.question.next_moves(start)).transpose()?;
        match next.as_deref().filter(|_| !self.args.json) {
            Some([]) => writeln!(out, "next: none, already solved")?,
            Some(moves) => writeln!(out, "next: {}", moves.join(" "))?,
            None => {}
        }
        let mut is_first = true;
        let mut print = |steps: &Moves<Q::Puzzle>| {
            let print = if self.args.json { Self::print_json } else { Self::print_text };
            Ok(print(self, start, steps, std::mem::take(&mut is_first), out)?)
        };
        match first {
            Some(steps) => print(&steps)?,
            None if self.args.all => self.question.for_each_solution(start, print)?,
            None => {}
        }
        if self.args.json {
            out.write_all(if self.args.all { b"]" } else { b"" })?;
            if let Some(next) = next {
                write_field("next", &next, out)?;
            }
            out.write_all(b"}\n")?;
        }
        Ok(())
    }

    fn print_text(
        &self,
        start: Q::Start,
        steps: &Moves<Q::Puzzle>,
        is_first: bool,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        if self.palette.is_some() && !is_first {
            writeln!(out)?;
        }
        let in_spins = self.args.metric == Some(MetricName::Spin);
        let noun = if in_spins { "spin" } else { "move" };
        match self.question.measure(steps) {
            (0, _) => writeln!(out, "0 {noun}s: already solved")?,
            (length, moves) => writeln!(out, "{}: {moves}", counted(length as u64, noun))?,
        }
        let replay = Replay { start, steps };
        if self.args.words {
            replay.list(out)?;
        }
        if let Some(palette) = self.palette {
            writeln!(out)?;
            replay.draw(palette, in_spins || self.args.words, true, out)?;
        }
        Ok(())
    }

    /// Written by hand so that the solutions stream. No position or move needs escaping.
    fn print_json(
        &self,
        start: Q::Start,
        steps: &Moves<Q::Puzzle>,
        is_first: bool,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let (distance, moves) = self.question.measure(steps);
        if !is_first {
            return write!(out, r#","{moves}""#);
        }
        write!(
            out,
            r#"{{"position":"{}","distance":{distance},"moves":"{moves}""#,
            Q::name(start)
        )?;
        if self.args.words {
            write_field("words", &Replay { start, steps }.turns(), out)?;
        }
        if self.args.all {
            write!(out, r#","solutions":["{moves}""#)?;
        }
        Ok(())
    }
}

fn write_field(name: &str, value: &impl serde::Serialize, out: &mut dyn Write) -> io::Result<()> {
    write!(out, r#","{name}":"#)?;
    Ok(serde_json::to_writer(out, value)?)
}
