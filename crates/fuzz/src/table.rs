//! Any file opens or fails without a panic, a damaged one never gives other bytes, and nonsense under
//! valid checksums cannot crash or hang a solver.

#![no_main]

use minmoves_core::hash::{Answer, Position, Solver};
use minmoves_core::judge::Judge;
use minmoves_core::layout::{complete, deep, depth8};
use minmoves_core::{Moves, Puzzle, Solve, Tables};
use minmoves_store::{Encoding, Header, Table, Writer};

fn write(header: &Header, plain: &[u8]) -> Vec<u8> {
    let mut writer = Writer::new(Vec::new(), header).unwrap();
    writer.append(&header.encoding.encode(plain, header.frame_len as usize).unwrap()).unwrap();
    writer.finish().unwrap()
}

fn read_any(file: &[u8]) {
    if let Ok(table) = Table::from_bytes(file.to_vec()) {
        let _ = (table.verify(), table.stored(0));
    }
}

/// Each three bytes of `edits` change one byte of a valid file.
fn damage(encoding: Encoding, plain: &[u8], edits: &[u8]) {
    let header =
        Header { kind: 1, encoding, frame_len: 16, raw_len: plain.len() as u64, counts: vec![1] };
    let whole = write(&header, plain);
    let mut file = whole.clone();
    for &[low, high, flip] in edits.as_chunks().0 {
        file[usize::from(u16::from_le_bytes([low, high])) % whole.len()] ^= flip;
    }
    let Ok(table) = Table::from_bytes(file.clone()) else { return };
    assert_eq!(table.verify().is_ok(), file == whole);
    let mut decoded = Vec::new();
    for (number, frame) in plain.chunks(16).enumerate() {
        assert!(table.decode(number, &mut decoded).is_err() || decoded == frame);
        assert!(table.stored(number).map_or(true, |stored| stored == frame));
    }
}

fn forge(flags: u8, noise: &[u8]) {
    let dir = std::env::temp_dir().join(format!("minmoves-fuzz-{}", std::process::id()));
    std::fs::create_dir_all(&dir).unwrap();
    for (name, header) in [
        ("hash-depth8.zst", depth8::header(vec![u64::from(flags) + 1; 9])),
        (
            "hash-deep.zst",
            deep::header(
                (1 + noise.len() % 3) * deep::FRAME_WORDS,
                vec![1; 10 + usize::from(flags % 4)],
            ),
        ),
        ("hash-complete.zst", complete::header(1, vec![flags.into()])),
    ] {
        let mut plain = noise.repeat(header.raw_len as usize / noise.len() + 1);
        plain.truncate(header.raw_len as usize);
        std::fs::write(dir.join(name), write(&header, &plain)).unwrap();
    }
    let solver = Solver::open(&Tables::in_dir(&dir)).unwrap();
    solver.expect_batch(u64::MAX);
    let position = Position::GOAL.play(&"1223".parse::<Moves<Position>>().unwrap());
    assert!(solver.solve(position).map_or(true, |moves| position.play(&moves).is_solved()));
    if let Ok([Answer::Solution(moves)]) = Position::answers(&solver, &[position]).as_deref() {
        assert!(position.play(moves).is_solved());
    }
    for farthest in solver.farthest().unwrap_or_default() {
        assert_eq!(farthest.to_string().parse(), Ok(farthest));
    }
    std::fs::remove_dir_all(dir).unwrap();
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let [mode, flags, rest @ ..] = data else { return };
    let (edits, plain) = rest.split_at(rest.len().min(usize::from(flags % 16)));
    match mode {
        0..100 => read_any(rest),
        100..200 => damage(Encoding::Stored, plain, edits),
        255 if !rest.is_empty() => forge(*flags, rest),
        _ => damage(Encoding::Compressed, plain, edits),
    }
});
