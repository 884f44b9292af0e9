//! Every released path, used as a program of its day would. If this stops compiling, such a program
//! has broken too: add to it, and change nothing.

use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::io;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::path::{Path, PathBuf};

use minmoves_core::input::{BadCase, Event, Lines, Notice, Options, Reader};
use minmoves_core::{
    MoveError, Moves, PositionError, Puzzle, Quote, Solve, TableError, TableInfo, TableKind,
    Tables, grid, hash,
};
use minmoves_store as store;

pub type Outcome<T = ()> = Result<T, Box<dyn Error + Send + Sync>>;

pub fn is_value<T: Copy + Eq + Hash + Debug + Send + Sync>() {}
pub fn is_error<T: Error + Send + Sync + 'static>() {}
pub fn is_shared<T: Debug + Send + Sync + UnwindSafe + RefUnwindSafe>() {}
pub fn is_text<T: Clone + Eq + Debug + Display>() {}

/// Someone's own solver, which has only the methods that were required.
struct Wrapper<P: Puzzle>(P::Solver);

impl<P: Puzzle> Solve<P> for Wrapper<P> {
    fn open(tables: &Tables) -> Result<Self, TableError> {
        P::Solver::open(tables).map(Self)
    }

    fn distance(&self, position: P) -> Result<usize, TableError> {
        self.0.distance(position)
    }

    fn solve(&self, position: P) -> Result<Moves<P>, TableError> {
        self.0.solve(position)
    }

    fn for_each_solution<E: From<TableError>>(
        &self,
        position: P,
        visit: impl FnMut(&Moves<P>) -> Result<(), E>,
    ) -> Result<(), E> {
        self.0.for_each_solution(position, visit)
    }
}

fn solve_file<P: Puzzle>(file: &str) -> Outcome<String> {
    let tables = Tables::in_dir(Path::new("nowhere")).or_embedded(minmoves_tables::FILES);
    let (solver, mut options) = (Wrapper::<P>::open(&tables)?, Options::default());
    (options.stop_at_count, options.strict) = (true, false);
    let mut reader: Reader<P, &[u8]> = Reader::new(file.as_bytes(), options);
    let events: Vec<Event<P>> = reader.batch(1)?;
    solver.expect_batch(reader.expected_cases());
    match &events[0] {
        Event::Case(position) => {
            let moves: Moves<P> = solver.solve(*position)?.to_string().parse()?;
            assert!(position.play(&moves).is_solved());
            assert_eq!(position.apply(P::MOVES[0]).apply(P::inverse(P::MOVES[0])), *position);
            Ok(moves.to_string())
        }
        Event::Bad(bad) => {
            let BadCase { line, case, error, .. } = &**bad;
            Ok(format!("{line} {case} {}", error.is_unsolvable()))
        }
        Event::Notice(notice) => Ok(notice.is_error().to_string()),
    }
}

#[test]
fn of_the_core() -> Outcome {
    assert_eq!(solve_file::<grid::Board>("GWGGWW BBBBBW GBBBGW WGGGWW")?, "D0 R2");
    assert_eq!(solve_file::<hash::Position>("yy.ccc.vvv.y.ggg.rrr.")?, "3");
    assert_eq!(solve_file::<hash::Position>("1\n1 2")?, "2 1 false");

    is_value::<(grid::Board, grid::Colour, grid::Direction, grid::Move, TableKind)>();
    is_value::<(hash::Position, hash::Move)>();
    let _ = [
        is_error::<MoveError>,
        is_error::<PositionError>,
        is_error::<TableError>,
        is_error::<Notice>,
    ];
    let _ = [is_text::<Quote>, is_text::<BadCase>, is_text::<hash::Answer>, is_text::<Notice>];
    is_shared::<(grid::Solver, hash::Solver, Tables, TableInfo)>();

    let _: fn([grid::Colour; 24]) -> Result<grid::Board, PositionError> = grid::Board::from_cells;
    let _: fn(grid::Board) -> [grid::Colour; 24] = grid::Board::cells;
    let _: fn(grid::Colour) -> char = grid::Colour::letter;
    let _: fn(grid::Move) -> grid::Direction = grid::Move::direction;
    let _: fn(grid::Move) -> usize = grid::Move::line;
    let (grid::Colour::Black | grid::Colour::White | grid::Colour::Grey) = grid::Colour::Grey;
    let (grid::Direction::Down
    | grid::Direction::Left
    | grid::Direction::Right
    | grid::Direction::Up) = grid::Direction::Up;

    let _: fn([u8; 24]) -> Result<hash::Position, PositionError> = hash::Position::from_numbers;
    let _: ([u8; 24], usize) = (hash::Position::GOAL.numbers(), hash::JUDGE_LIMIT);
    let _: fn(&hash::Solver, hash::Position) -> Result<hash::Answer, TableError> =
        hash::Solver::judge;
    let _: fn(&hash::Solver) -> Result<Vec<hash::Position>, TableError> = hash::Solver::farthest;
    let (None | Some(hash::Answer::NoSolution | hash::Answer::Solution(_))) =
        hash::Answer::from_line("");
    let (hash::Move::LeftClockwise
    | hash::Move::RightClockwise
    | hash::Move::LeftCounterClockwise
    | hash::Move::RightCounterClockwise) = hash::Move::LeftClockwise;

    let kinds =
        [TableKind::Grid, TableKind::HashDepth8, TableKind::HashDeep, TableKind::HashComplete];
    assert!(TableKind::ALL.starts_with(&kinds) && kinds[0].is_required());
    let tables = Tables::embedded(minmoves_tables::FILES);
    let TableInfo { path, format_version, compressed_bytes, raw_bytes, counts, .. } =
        tables.info(kinds[0])?;
    let _: (Option<PathBuf>, u32, u64, u64, Vec<u64>) =
        (path, format_version, compressed_bytes, raw_bytes, counts);
    let error = tables.verify(kinds[3]).unwrap_err();
    assert!(error.is_missing() && error.kind().file_name() == "hash-complete.zst");
    let lines: io::Result<Vec<String>> = Lines::new(&b"a\n"[..]).collect();
    assert_eq!(Quote::new(&lines?[0]).to_string(), r#""a""#);
    Ok(())
}

#[test]
fn of_the_store() -> Outcome {
    let encoding = store::Encoding::Stored;
    let header = store::Header { kind: 7, encoding, frame_len: 4, raw_len: 6, counts: vec![] };
    let frames: Vec<store::Frame> = encoding.encode(b"tables", 4)?;
    let mut writer = store::Writer::new(Vec::new(), &header)?;
    writer.append(&frames)?;
    let file = writer.finish()?;
    assert_eq!(
        (store::Header::parse(&file)?, &file[16..20]),
        (header, &store::FORMAT_VERSION.to_le_bytes()[..])
    );

    let (table, mut plain) = (store::Table::from_bytes(file)?, Vec::new());
    table.decode(table.header().frame_count() - 1, &mut plain)?;
    table.release_memory();
    table.verify()?;
    assert_eq!((table.stored(1)?, table.file_len()), (&plain[..], 102));
    let (store::Encoding::Compressed | store::Encoding::Stored) = encoding;

    use store::Error::{
        Empty, Frame, Header, Index, Io, NewerVersion, NoSuchFrame, NotAFile, NotATable,
    };
    let _ = [Empty, Frame(0), Header, Index, NewerVersion(0), NoSuchFrame(0), NotAFile, NotATable];
    assert!(matches!(store::Table::open(Path::new("nowhere")), Err(Io(_))));
    Ok(())
}
