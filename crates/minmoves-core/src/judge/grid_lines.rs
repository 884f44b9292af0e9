//! The grid's output in bulk, since formatting each line would slow a batch of `judge grid` by a third.
//!
//! Ten lines in a row differ in two digits, so each is a copy of one model.

/// Enough for any line. Copying a fixed length needs no call.
const PADDED_LEN: usize = 32;

/// A line whose last digit of the label, and whose distance, are still to be filled in.
struct Model {
    bytes: [u8; PADDED_LEN],
    len: usize,
}

impl Model {
    fn of(case: u64) -> Self {
        let mut model = Self { bytes: [0; PADDED_LEN], len: 0 };
        for part in ["Case ", itoa::Buffer::new().format(case), ": 0\n"] {
            model.bytes[model.len..][..part.len()].copy_from_slice(part.as_bytes());
            model.len += part.len();
        }
        model
    }

    /// Moves on to the next ten lines, which start at `case`.
    #[inline(always)]
    fn add_ten(&mut self, case: u64) {
        match &mut self.bytes[self.len - "00: 0\n".len()] {
            tens @ b'0'..=b'8' => *tens += 1,
            _ => *self = Self::of(case),
        }
    }
}

/// Appends a line for each of `distances`, which have one digit, numbered from `first`.
pub(super) fn write_grid_lines(first: u64, distances: &[usize], out: &mut Vec<u8>) {
    let mut end = out.len();
    let longest = Model::of(first + distances.len() as u64).len;
    out.resize(end + longest * distances.len() + PADDED_LEN, 0);
    let room = out.as_mut_slice();

    let mut model = Model::of(first);
    let mut digit = (first % 10) as u8;
    for (case, &distance) in (first..).zip(distances) {
        assert!(distance < 10, "no board needs {distance} moves");
        if digit == 10 {
            model.add_ten(case);
            digit = 0;
        }
        room[end..end + PADDED_LEN].copy_from_slice(&model.bytes);
        end += model.len;
        room[end - "0: 0\n".len()] = b'0' + digit;
        room[end - "0\n".len()] = b'0' + distance as u8;
        digit += 1;
    }
    out.truncate(end);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::Board;
    use crate::judge::Judge;

    #[test]
    fn the_lines_are_those_written_one_by_one() {
        let distances = Vec::from_iter((0..25).map(|index| index * 7 % 10));
        for first in [1, 9, 10, 87, 99_999_990, u64::MAX - 30] {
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
