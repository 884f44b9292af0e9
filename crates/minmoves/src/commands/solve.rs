use std::io::{self, BufWriter, Write};
use std::path::Path;

use minmoves_core::input::Options;
use minmoves_core::{Moves, Solve};

use super::{counted, write_json_line};
use crate::batch::{Batch, INVALID};
use crate::cli;
use crate::context::Context;
use crate::failure::{Failure, Status};
use crate::input::{STANDARD_INPUT, Source};
use crate::judged::Judged;
use crate::picture::{Artist, Picture};

#[derive(serde::Serialize)]
struct Refusal {
    error: String,
}

struct Printer<'a, P: Picture> {
    args: &'a cli::Solve,
    solver: &'a P::Solver,
    artist: Option<Artist>,
}

pub fn run<P: Judged + Picture>(args: &cli::Solve, context: &Context) -> Result<Status, Failure> {
    let printer = || {
        let artist = args.show.then(|| Artist::new(context));
        context.solver::<P>().map(|solver| Printer::<P> { args, solver, artist })
    };
    let path = match args.positions.source() {
        Source::File(path) => path,
        Source::Unnamed => Path::new(STANDARD_INPUT),
        Source::Arguments(Ok(position)) => {
            let mut out = BufWriter::new(io::stdout().lock());
            printer()?.answer(position, &mut out)?;
            out.flush()?;
            return Ok(Status::Done);
        }
        Source::Arguments(Err(error)) => {
            if args.json {
                write_json_line(&mut io::stdout(), &Refusal { error: error.to_string() })?;
            }
            return Err(args.positions.failure(&error));
        }
    };

    let printer = printer()?;
    let has_paragraphs = (args.all || args.show) && !args.json;
    let job_len = if args.all { 1 } else { P::SOLVE_JOB_LEN };
    let expect = &|cases| printer.solver.expect_batch(cases);
    Batch { path, options: Options::default(), job_len, expect }.run(
        context,
        |number, case, out| {
            if has_paragraphs && number > 1 {
                writeln!(out)?;
            }
            match case {
                Ok(position) => printer.answer(position, out),
                Err(case) if args.json => {
                    Ok(write_json_line(out, &Refusal { error: case.to_string() })?)
                }
                Err(_) => Ok(writeln!(out, "{INVALID}")?),
            }
        },
    )
}

impl<P: Picture> Printer<'_, P> {
    fn answer(&self, position: P, out: &mut impl Write) -> Result<(), Failure> {
        let mut is_first = true;
        let mut print = |moves: &Moves<P>| {
            let print = if self.args.json { Self::print_json } else { Self::print_text };
            print(self, position, moves, std::mem::take(&mut is_first), out).map_err(Failure::from)
        };
        if self.args.all {
            self.solver.for_each_solution(position, print)?;
        } else {
            print(&self.solver.solve(position)?)?;
        }
        if self.args.json {
            out.write_all(if self.args.all { b"]}\n" } else { b"}\n" })?;
        }
        Ok(())
    }

    fn print_text(
        &self,
        position: P,
        moves: &Moves<P>,
        is_first: bool,
        out: &mut impl Write,
    ) -> io::Result<()> {
        if self.artist.is_some() && !is_first {
            writeln!(out)?;
        }
        match moves.len() {
            0 => writeln!(out, "0 moves: already solved")?,
            length => writeln!(out, "{}: {moves}", counted(length as u64, "move"))?,
        }
        if let Some(artist) = &self.artist {
            writeln!(out)?;
            artist.draw_moves(position, moves, out)?;
        }
        Ok(())
    }

    /// Written by hand so that the solutions stream. No position or move needs escaping.
    fn print_json(
        &self,
        position: P,
        moves: &Moves<P>,
        is_first: bool,
        out: &mut impl Write,
    ) -> io::Result<()> {
        if !is_first {
            return write!(out, r#","{moves}""#);
        }
        write!(out, r#"{{"position":"{position}","distance":{},"moves":"{moves}""#, moves.len())?;
        if self.args.all {
            write!(out, r#","solutions":["{moves}""#)?;
        }
        Ok(())
    }
}
