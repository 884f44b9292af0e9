//! Each way of saving a file gives the cases of the clean one, and fails strict mode.

use std::io::{self, Read};

use minmoves_core::Puzzle;
use minmoves_core::grid::Board;
use minmoves_core::hash::Position;
use minmoves_core::input::{Event, Lines, Options, Reader};

use crate::support::{GRID_CASES, HASH_CASES, Random, Trickle, cases, read, utf16};

fn strict() -> Options {
    let mut options = Options::default();
    options.strict = true;
    options
}

fn sample<P: Puzzle>(tsv: &'static str) -> Vec<P> {
    cases(tsv).iter().step_by(7).map(|case| case.position).collect()
}

fn file<P: Copy>(positions: &[P], write: impl Fn(P) -> String) -> String {
    positions
        .iter()
        .fold(format!("{}\n", positions.len()), |file, &position| file + &write(position) + "\n")
}

#[track_caller]
fn assert_reads<P: Puzzle>(file: impl AsRef<[u8]>, positions: &[P], is_judges: bool) {
    let (expected, text) = (
        Vec::from_iter(positions.iter().copied().map(Event::Case)),
        String::from_utf8_lossy(file.as_ref()),
    );
    assert_eq!(read::<P>(&file, Options::default()), expected, "{text:?}");
    let (errors, cases): (Vec<_>, Vec<_>) = read::<P>(&file, strict())
        .into_iter()
        .partition(|event| matches!(event, Event::Notice(notice) if notice.is_error()));
    assert_eq!((errors.is_empty(), cases), (is_judges, expected), "{text:?}");
}

fn check_common_forms<P: Puzzle>(clean: &str, positions: &[P]) {
    assert_reads(clean, positions, true);
    let uncounted = clean.split_once('\n').unwrap().1;
    let forms = [
        clean.replace('\n', "\r\n"),
        clean.replace('\n', "\r"),
        clean.trim_end().to_owned(),
        format!("{clean}\x1A"),
        format!("{}\x1A", clean.trim_end()),
        format!("\u{FEFF}{clean}"),
        format!("\n\n{clean}"),
        clean.replace('\n', "\n\n"),
        clean.replace('\n', " \n"),
        clean.replace(' ', "\t").replace('\n', "\n\t"),
        clean.replace(' ', "\u{A0}").replace('\n', "\u{3000}\n"),
        clean.replace('\n', " "),
        uncounted.replace('\n', " "),
        format!("Sample Input\n{clean}"),
        format!("Sample Input {}", clean.replace('\n', " ")),
        format!("UVa 704 - Colour Hash\n========================\n样例输入 🙂\n{clean}"),
        format!(
            "buggy cases\nWiggle tests\nseed: 5\n2026\n2026-12-25\n1 2 3\nSample Input 1\n{clean}"
        ),
        format!("Zusammenfassungstests\n{clean}"),
        format!("HDU 3278\nTitle\n{}", clean.replacen('\n', " ", 1)),
        format!("2026\n{}", clean.replace(' ', "\n")),
        clean.replace('\n', " #OK?\n"),
        format!("{}{clean}", "A line of title\n".repeat(100)),
        format!("#{}\n{clean}", "-".repeat(5000)),
        format!("# 24 cases\n{}", clean.replace('\n', " # B 1\n# W 2\n")),
        uncounted.to_owned(),
    ];
    for form in forms {
        assert_reads(&form, positions, false);
        assert_reads(utf16(&form, u16::to_le_bytes), positions, false);
    }
    assert_reads(utf16(clean, u16::to_be_bytes), positions, false);
    assert_reads([utf16(uncounted, u16::to_le_bytes), vec![0x1A]].concat(), positions, false);

    for title in [
        "UVa 704",
        "Test 1",
        "Puzzle",
        "=====",
        "样例输入 🙂",
        "buggy cases",
        "null",
        "Big",
        "Very",
        "row1,row2,row3,row4",
    ] {
        let events = read::<P>(format!("{title}\n{uncounted}"), Options::default());
        assert!(matches!(&events[0], Event::Notice(notice) if !notice.is_error()), "{title}");
        assert!(events[1..].iter().cloned().eq(positions.iter().copied().map(Event::Case)));
    }

    // What scanf reads, but for lines of exactly one case's length, which are cases wherever they are.
    let (mut random, case_len) = (Random::new(9), positions[0].to_string().split(' ').count());
    for odds in [1, 2, 3, 5, 8, 13, 21, 40].repeat(8) {
        let (mut form, mut line_len) = (String::new(), 0);
        for word in clean.split_whitespace() {
            let is_last = line_len + 1 != case_len && random.below(odds) == 0;
            form.extend([word, if is_last { "\n" } else { " " }]);
            line_len = if is_last { 0 } else { line_len + 1 };
        }
        assert_reads(form + "\n\n", positions, false);
    }
}

#[test]
fn grid_forms() {
    let boards = sample::<Board>(GRID_CASES);
    let rows = |separator: &str| file(&boards, |board| board.to_string().replace(' ', separator));
    check_common_forms(&rows("\n"), &boards);
    check_common_forms(&rows(" "), &boards);
    assert_reads(rows(" ").trim_end().replace('\n', " ") + "\n", &boards, true);

    let spaced = |line_end| {
        file(&boards, |board| {
            let row = |row: &str| Vec::from_iter(row.chars().map(String::from)).join(" ");
            Vec::from_iter(board.to_string().split(' ').map(row)).join(line_end)
        })
    };
    for form in
        [rows("\n").to_lowercase(), rows(""), rows("/"), rows(", "), spaced(" "), spaced("\n")]
    {
        assert_reads(&form, &boards, false);
        assert_reads(form.replace('\n', " "), &boards, false);
    }
}

#[test]
fn hash_forms() {
    let positions = sample::<Position>(HASH_CASES);
    check_common_forms(&file(&positions, |position| position.to_string()), &positions);
    for (open, separator, close) in
        [("", ",", ""), ("", ";", ";"), ("[", ", ", "],"), ("\"", "\",\"", "\""), ("{0", " 0", "}")]
    {
        let list = |position: Position| {
            format!("{open}{}{close}", position.to_string().replace(' ', separator))
        };
        assert_reads(file(&positions, list), &positions, false);
    }
    for write in
        [|n| format!("{n}.0"), |n| format!("{:.18e}", f64::from(n)), |n| format!("{n}E+00")]
    {
        let form = file(&positions, |position| position.numbers().map(write).join(","));
        assert_reads(form, &positions, false);
    }
    for cells in [21, 24] {
        let letter = |number: &u8| char::from(b".ycvgr"[usize::from(number.div_ceil(2))]);
        let form =
            file(&positions, |position| position.numbers()[..cells].iter().map(letter).collect());
        assert_reads(&form, &positions, false);
        assert_reads(form.replace('\n', " "), &positions, false);
        let (count, cases) = form.split_once('\n').unwrap();
        let spaced = cases.replace('y', " y ").replace('.', ". ");
        assert_reads(format!("{count}\n{spaced}"), &positions, false);
        assert_reads(spaced, &positions, false);
    }
}

#[test]
fn no_first_case_is_taken_for_a_title_or_a_count() {
    for case in cases::<Position>(HASH_CASES) {
        assert_reads(format!("{0} {0}\n", case.position), &[case.position; 2], false);
        assert_reads(format!("1 {}\n", case.position), &[case.position], false);
    }
    for case in cases::<Board>(GRID_CASES) {
        assert_reads(case.position.to_string().replace(' ', "\n"), &[case.position], false);
    }
}

#[test]
fn blank_lines_may_fall_anywhere_among_rows() {
    let (mut random, all) = (Random::new(7), sample::<Board>(GRID_CASES));
    for round in 0..1500 {
        let boards: Vec<Board> = (0..6).map(|_| random.scramble(all[0], 40)).collect();
        let clean = file(&boards, |board| board.to_string().replace(' ', "\n"));
        let ending = |number| {
            if (round % 5 == 0 && number % 4 == round % 4)
                || (round % 5 > 0 && random.below(4) == 0)
            {
                "\n\n"
            } else {
                "\n"
            }
        };
        let form: String =
            clean.lines().zip((0..).map(ending)).flat_map(|(line, end)| [line, end]).collect();
        assert_reads(format!("\n{form}"), &boards, false);
    }
}

#[test]
fn a_file_longer_than_the_buffer_reads_whole() {
    let boards = sample::<Board>(GRID_CASES).repeat(200);
    let clean = file(&boards, |board| board.to_string().replace(' ', "\n"));
    assert!(clean.len() > 1 << 17);
    assert_reads(&clean, &boards, true);
    assert_reads(utf16(&clean.replace('\n', "\u{3000}"), u16::to_le_bytes), &boards, false);
}

#[test]
fn an_endless_line_without_a_count_is_answered_as_it_comes() {
    fn check<P: Puzzle>(tsv: &'static str) {
        let position = sample::<P>(tsv)[5];
        let line = format!("{position} ").repeat(100);
        // Reading past the start of the line would fail.
        let stream = line.as_bytes().chain(Unreadable);
        let first = Reader::new(stream, Options::default()).take(50).map(Result::unwrap);
        assert_eq!(Vec::from_iter(first), vec![Event::Case(position); 50]);
    }
    struct Unreadable;
    impl Read for Unreadable {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::ErrorKind::Other.into())
        }
    }
    check::<Board>(GRID_CASES);
    check::<Position>(HASH_CASES);
}

#[test]
fn two_rows_may_share_a_line() {
    let board = "GWGGWW BBBBBW GBBBGW WGGGWW".parse::<Board>().unwrap();
    assert_reads("1\nGWGGWW BBBBBW\nGBBBGW WGGGWW\n", &[board], true);
    assert_reads("1\nGWGGWW\nBBBBBWGBBBGW\nWGGGWW\n", &[board], false);
    assert_reads("1\nG W G G W W B B B B B W\nGBBBGW WGGGWW\n", &[board], false);
}

#[test]
fn lines_of_output_ignore_encoding_line_ends_and_trailing_spaces() {
    let text = "one \r\n\r\ntwo\rthree\t\nfour";
    for file in [format!("\u{FEFF}{text}\x1A").into_bytes(), utf16(text, u16::to_le_bytes)] {
        assert!(Lines::new(&file[..]).map(Result::unwrap).eq(["one", "", "two", "three", "four"]));
        assert!(
            Lines::new(Trickle(&file)).map(Result::unwrap).eq(["one", "", "two", "three", "four"])
        );
    }
    let cut_short = b"Case 1: 2\xC3".as_slice();
    assert!(Lines::new(cut_short).map(Result::unwrap).eq(["Case 1: 2\u{FFFD}"]));
    assert_eq!(Lines::new(io::repeat(b'1')).count(), 1);
}
