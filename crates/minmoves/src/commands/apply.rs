use std::io::{self, BufWriter, Write};

use minmoves_core::Moves;
use minmoves_core::grid::Board;
use minmoves_core::hash::Position;
use minmoves_core::input::Options;

use crate::batch::{Batch, INVALID};
use crate::cli::Apply;
use crate::context::Context;
use crate::failure::{Failure, Status};
use crate::input::Source;
use crate::picture::{Artist, Picture};

const JOB_LEN: usize = 1024;

pub trait Start: Sized {
    /// Where to start when no position is given.
    const DEFAULT: Option<Self>;
}

impl Start for Board {
    const DEFAULT: Option<Self> = None;
}

impl Start for Position {
    const DEFAULT: Option<Self> = Some(Self::GOAL);
}

pub fn run<P: Picture + Start>(args: &Apply, context: &Context) -> Result<Status, Failure> {
    let moves = args.moves.to_string_lossy().parse::<Moves<P>>();
    let moves = moves.map_err(|error| Failure::BadInput(error.to_string()))?;
    let artist = args.show.then(|| Artist::new(context));
    let print = |position: P, mut out: &mut dyn Write| {
        if let Some(artist) = &artist {
            artist.draw_moves(position, &moves, &mut out)?;
            writeln!(out)?;
        }
        writeln!(out, "{}", position.play(&moves))
    };
    let position = match args.positions.source() {
        Source::Arguments(parsed) => parsed.map_err(|error| args.positions.failure(&error))?,
        Source::Unnamed => P::DEFAULT.ok_or_else(|| {
            Failure::Usage("the grid has many goals, so give a board or --file FILE".into())
        })?,
        Source::File(path) => {
            let batch =
                Batch { path, options: Options::default(), job_len: JOB_LEN, expect: &|_| () };
            return batch.run(context, |_, case, out| match case {
                Ok(position) => Ok(print(position, out)?),
                Err(_) => Ok(writeln!(out, "{INVALID}")?),
            });
        }
    };
    let mut out = BufWriter::new(io::stdout().lock());
    print(position, &mut out)?;
    out.flush()?;
    Ok(Status::Done)
}
