//! The paths that the two other `public_api` files lack, used as a program written against cb339cb
//! would. If this stops compiling, such a program has broken too: add to it, and change nothing.

use std::io::{self, Read};

use minmoves_core::grid::{self, Board};
use minmoves_core::input::{Event, Options, Reader};
use minmoves_core::{Solve, TableError, Tables, judge};
use minmoves_store::{Encoding, Header, Table, Writer};

use crate::public_api::Outcome;

const BOARD: &str = "GWGGWW BBBBBW GBBBGW WGGGWW";

#[test]
fn of_the_store() -> Outcome {
    let encoding = Encoding::Stored;
    let header = Header { kind: 7, encoding, frame_len: 4, raw_len: 6, counts: vec![] };
    let mut writer: Writer<Vec<u8>> = Writer::with_version(Vec::new(), &header, 1_u32)?;
    writer.append(&encoding.encode(b"tables", 4)?)?;
    assert_eq!(Table::from_bytes(writer.finish()?)?.format_version(), 1);
    Ok(())
}

#[test]
fn of_the_count() {
    for (top, count) in [("7\n", Some(7_u64)), ("", None)] {
        let file = format!("{top}{BOARD}\n");
        let mut reader = Reader::<Board, _>::new(file.as_bytes(), Options::default());
        assert!(matches!(reader.next(), Some(Ok(Event::Case(_)))));
        assert_eq!(reader.stated_count(), count);
    }
}

/// Someone who has typed nothing more yet.
struct Pause;

impl Read for Pause {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        Err(io::ErrorKind::WouldBlock.into())
    }
}

#[test]
fn of_typed_input() {
    for interactive in [false, true] {
        let mut options = Options::default();
        options.interactive = interactive;
        let mut reader = Reader::<Board, _>::new(b"hello\n".chain(Pause), options);
        assert_eq!(matches!(reader.next(), Some(Ok(Event::Notice(_)))), interactive);
    }
}

#[test]
fn of_doubtful_marks() -> Outcome {
    let solver = grid::Solver::open(&Tables::embedded(minmoves_tables::FILES))?;
    let board: Board = BOARD.parse()?;
    let doubtful_from = |cases: usize, lines: usize| {
        let cases = (0..cases).map(|_| Ok::<_, TableError>(Some(board)));
        let lines = (0..lines).map(|_| Ok("Case 0: 9".to_owned()));
        judge::mark(&solver, cases, lines, |_| Ok(())).map(|score| score.doubtful_from)
    };
    assert_eq!(doubtful_from(3, 2)?, None);
    assert_eq!(doubtful_from(20_000, 10_000)?, Some(1_u64));
    Ok(())
}
