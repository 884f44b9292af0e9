//! Positions exactly as the judge writes them: 24 plain numbers on a line.

use crate::cpu::Cpu;
use crate::hash::position::Position;
use crate::text::exact::{Exact, ExactCase};

/// Enough for the longest line, and a power of two so that an index needs no bounds check.
type Lookahead = [u8; 64];

pub(super) fn parse(text: &[u8], allows_crlf: bool, limit: usize, cpu: Cpu) -> Exact<Position> {
    cpu.run(
        #[inline(always)]
        |_| {
            Exact::take(
                text,
                limit,
                #[inline(always)]
                |ahead| parse_case(ahead, allows_crlf),
            )
        },
    )
}

#[inline(always)]
fn parse_case(text: &Lookahead, allows_crlf: bool) -> Option<ExactCase<Position>> {
    let (position, len) = parse_numbers(text)?;
    let end_len = match text[len..] {
        [b'\n', ..] => 1,
        [b'\r', b'\n', ..] if allows_crlf => 2,
        _ => return None,
    };
    Some(ExactCase { position, len: len + end_len, lines: 1 })
}

/// Gives the position and the length of its text.
#[inline(always)]
fn parse_numbers(text: &Lookahead) -> Option<(Position, usize)> {
    let mut numbers = [0; 24];
    let mut at = 0;
    let mut is_plain = true;
    for (cell, number) in numbers.iter_mut().enumerate() {
        // Only a separator can be 10. Taking it without a branch avoids a misprediction per line.
        let is_ten = cell % 2 == 0 && text[at % 64] == b'1';
        at += usize::from(is_ten);
        let digit = text[at % 64].wrapping_sub(b'0');
        is_plain &= digit <= 9 && (cell == 23 || text[(at + 1) % 64] == b' ');
        *number = digit.wrapping_add(10 * u8::from(is_ten));
        at += 2;
    }
    Some((Position::checked(&numbers).filter(|_| is_plain)?, at - 1))
}

#[cfg(test)]
mod tests {
    use crate::hash::Position;
    use crate::text::exact::tests::assert_agrees_with_words;

    #[test]
    fn both_compilations_agree_with_the_general_parser() {
        for end in ["\n", "\r\n"] {
            assert_agrees_with_words(|position: Position| format!("{position}{end}"));
        }
    }
}
