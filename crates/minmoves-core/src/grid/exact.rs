//! Boards exactly as the judge writes them: four rows of capitals, on one line or on four.

use super::board::Board;
use super::mask::Mask;
use crate::cpu::Cpu;
use crate::exact::{Exact, ExactCase};

/// Enough for four rows that each end in CRLF.
type Window = [u8; 32];

pub(super) fn parse(text: &[u8], allows_crlf: bool, limit: usize, cpu: Cpu) -> Exact<Board> {
    cpu.run(
        #[inline(always)]
        |cpu| {
            Exact::take(
                text,
                limit,
                #[inline(always)]
                |window| parse_case(window, allows_crlf, cpu),
            )
        },
    )
}

#[inline(always)]
fn parse_case(text: &Window, allows_crlf: bool, cpu: Cpu) -> Option<ExactCase<Board>> {
    let gaps = [text[6], text[13], text[20]];
    let has_crlf_rows = || (0..4).all(|row| text[8 * row + 6..].starts_with(b"\r\n"));
    let case = |board: Option<Board>, len, lines| Some(ExactCase { position: board?, len, lines });
    match text[27] {
        b'\n' if gaps == [b'\n'; 3] => case(parse_rows::<7>(text, cpu), 28, 4),
        b'\n' if gaps == [b' '; 3] => case(parse_rows::<7>(text, cpu), 28, 1),
        b'\r' if allows_crlf && gaps == [b' '; 3] && text[28] == b'\n' => {
            case(parse_rows::<7>(text, cpu), 29, 1)
        }
        _ if allows_crlf && has_crlf_rows() => case(parse_rows::<8>(text, cpu), 32, 4),
        _ => None,
    }
}

/// Reads four rows that start `STRIDE` bytes apart.
#[inline(always)]
#[allow(unsafe_code)]
fn parse_rows<const STRIDE: usize>(text: &Window, cpu: Cpu) -> Option<Board> {
    match cpu.has_avx2() {
        // SAFETY: the processor has AVX2 and POPCNT.
        #[cfg(target_arch = "x86_64")]
        true => unsafe { avx2::parse_rows::<STRIDE>(text) },
        _ => parse_rows_portably::<STRIDE>(text),
    }
}

#[inline(always)]
fn parse_rows_portably<const STRIDE: usize>(text: &Window) -> Option<Board> {
    let mut not_black = 0;
    let mut white = 0;
    for row in 0..4 {
        let cells = parse_row(u64::from_le_bytes(*text[row * STRIDE..].first_chunk()?))?;
        not_black = not_black << 6 | cells.0;
        white = white << 6 | cells.1;
    }
    Board::from_masks(Mask(Mask::FULL.0 ^ not_black), Mask(white))
}

/// Reads a row in the low six bytes of `bytes`, all at once: which cells are not black, and which
/// are white. `None` unless all six are capital letters of the puzzle.
#[inline]
fn parse_row(bytes: u64) -> Option<(u32, u32)> {
    const ONES: u64 = 0x0101_0101_0101;
    // B, G and W are 0x42, 0x47 and 0x57, so bits 0 and 4 tell them apart.
    let not_black = bytes & ONES;
    let white = bytes >> 4 & not_black;
    let letters = 0x42 * ONES + 0x05 * not_black + 0x10 * white;
    // The product gathers a bit from each byte, the first byte's highest.
    let gather = |bits: u64| (bits.wrapping_mul(0x8040_2010_0804_0201) >> 58) as u32;
    (bytes & (0xFF * ONES) == letters).then(|| (gather(not_black), gather(white)))
}

#[cfg(target_arch = "x86_64")]
mod avx2 {
    use std::arch::x86_64::{
        _mm256_cmpeq_epi8, _mm256_movemask_epi8, _mm256_set_m128i, _mm256_set1_epi8,
        _mm256_shuffle_epi8,
    };

    use super::{Board, Mask, Window};

    /// Lines the 24 cells up in the order of a mask's bits, and compares them all with each letter.
    #[inline]
    #[target_feature(enable = "avx2,popcnt")]
    pub(super) fn parse_rows<const STRIDE: usize>(text: &Window) -> Option<Board> {
        let top: [u8; 16] = *text.first_chunk()?;
        let bottom: [u8; 16] = *text[2 * STRIDE..].first_chunk()?;
        let halves = _mm256_set_m128i(bytemuck::cast(top), bytemuck::cast(bottom));
        let cells = _mm256_shuffle_epi8(halves, bytemuck::cast(const { shuffle(STRIDE) }));
        let mask = |letter: u8| {
            let matches = _mm256_cmpeq_epi8(cells, _mm256_set1_epi8(letter as i8));
            _mm256_movemask_epi8(matches) as u32 >> 4
        };
        let board = Board::from_masks(Mask(mask(b'B')), Mask(mask(b'W')))?;
        (mask(b'G').count_ones() == 8).then_some(board)
    }

    /// A shuffle stays within each half of the vector, so the cells meet in its middle: the last at
    /// byte 4 and the first at byte 27. The other bytes become 0.
    const fn shuffle(stride: usize) -> [u8; 32] {
        let mut sources = [0x80; 32];
        let mut cell = 0;
        while cell < 24 {
            sources[27 - cell] = (cell / 6 % 2 * stride + cell % 6) as u8;
            cell += 1;
        }
        sources
    }
}

#[cfg(test)]
mod tests {
    use crate::exact::tests::assert_agrees_with_words;
    use crate::grid::Board;

    #[test]
    fn both_parsers_agree_with_the_general_one() {
        for (gap, end) in [(" ", "\n"), ("\n", "\n"), (" ", "\r\n"), ("\r\n", "\r\n")] {
            assert_agrees_with_words(|board: Board| board.to_string().replace(' ', gap) + end);
        }
    }
}
