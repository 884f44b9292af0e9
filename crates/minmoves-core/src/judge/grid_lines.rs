//! The grid's output in bulk, since formatting each line would slow a batch of `judge grid` by a third.
//!
//! A hundred lines in a row differ in three digits, so each starts as a copy of the first.

/// "00" to "99".
static DIGIT_PAIRS: [[u8; 2]; 100] = {
    let mut pairs = [[0; 2]; 100];
    let mut number = 0;
    while number < 100 {
        pairs[number as usize] = [b'0' + number / 10, b'0' + number % 10];
        number += 1;
    }
    pairs
};

/// Appends a line for each of `distances`, which have one digit, numbered from `first`.
pub(super) fn write_grid_lines(mut first: u64, mut distances: &[usize], out: &mut Vec<u8>) {
    while !distances.is_empty() {
        let alike = if first < 10 { 1 } else { 100 - first % 100 };
        let (run, rest) = distances.split_at(distances.len().min(alike as usize));
        write_alike(first, run, out);
        first += run.len() as u64;
        distances = rest;
    }
}

/// The same, for one case, or for cases whose numbers differ only in their last two digits.
fn write_alike(first: u64, distances: &[usize], out: &mut Vec<u8>) {
    let start = out.len();
    for part in ["Case ", itoa::Buffer::new().format(first), ": 0\n"] {
        out.extend_from_slice(part.as_bytes());
    }
    let line_len = out.len() - start;
    let end = start + line_len * distances.len();
    while out.len() < end {
        out.extend_from_within(start..);
    }
    out.truncate(end);

    let pairs = &DIGIT_PAIRS[(first % 100) as usize..];
    for (index, line) in out[start..].chunks_exact_mut(line_len).enumerate() {
        let [.., tens, ones, _colon, _space, digit, _line_end] = line else { unreachable!() };
        let distance = distances[index];
        assert!(distance < 10, "no board needs {distance} moves");
        *digit = b'0' + distance as u8;
        if first >= 10 {
            [*tens, *ones] = pairs[index];
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::Board;
    use crate::judge::Judge;

    #[test]
    fn the_lines_are_those_written_one_by_one() {
        let distances = Vec::from_iter((0..250).map(|index| index * 7 % 10));
        for first in [1, 9, 10, 87, 99_999_990, u64::MAX - 300] {
            let mut expected = b"before".to_vec();
            let mut found = expected.clone();
            for (case, distance) in (first..).zip(&distances) {
                Board::write_line(case, Ok(distance), &mut expected);
            }
            write_grid_lines(first, &distances, &mut found);
            assert_eq!(found, expected);
        }
    }
}
