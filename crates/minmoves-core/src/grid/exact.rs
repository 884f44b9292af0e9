//! Boards exactly as the judge writes them: four rows of capitals, on one line or on four.

use super::board::Board;
use super::mask::Mask;
use crate::cpu::Cpu;
use crate::text::exact::{Exact, ExactCase};

/// Enough for four rows that each end in CRLF.
type Lookahead = [u8; 32];

/// One way of parting a board's rows and ending it.
struct Spacing {
    /// From the start of one row to the next.
    stride: usize,
    len: usize,
    lines: u64,
    /// The bytes between and after the rows, in their places, and 0 elsewhere.
    gaps: Lookahead,
    /// Where the vector parser finds each cell.
    #[cfg(target_arch = "x86_64")]
    shuffle: Lookahead,
}

/// The first two are the judge's own.
static SPACINGS: [Spacing; 4] = [
    Spacing::new(b"\n", b"\n", 4),
    Spacing::new(b" ", b"\n", 1),
    Spacing::new(b"\r\n", b"\r\n", 4),
    Spacing::new(b" ", b"\r\n", 1),
];

impl Spacing {
    const fn new(gap: &[u8], end: &[u8], lines: u64) -> Self {
        let stride = 6 + gap.len();
        let len = 3 * stride + 6 + end.len();
        let mut gaps = [0; 32];
        let mut at = 0;
        while at < len {
            if at >= 3 * stride + 6 {
                gaps[at] = end[at - 3 * stride - 6];
            } else if at % stride >= 6 {
                gaps[at] = gap[at % stride - 6];
            }
            at += 1;
        }
        Self {
            stride,
            len,
            lines,
            gaps,
            #[cfg(target_arch = "x86_64")]
            shuffle: avx2::shuffle(stride),
        }
    }

    /// With no early exit, so that it compiles to a few vector instructions.
    #[inline(always)]
    fn fits(&self, text: &Lookahead) -> bool {
        let differs = |(&found, &wanted): (&u8, &u8)| (wanted != 0) & (found != wanted);
        !text.iter().zip(&self.gaps).map(differs).fold(false, |any, differs| any | differs)
    }
}

/// Takes boards for as long as they are laid out as the first is.
pub(super) fn parse(text: &[u8], allows_crlf: bool, limit: usize, cpu: Cpu) -> Exact<Board> {
    let spacings = if allows_crlf { &SPACINGS[..] } else { &SPACINGS[..2] };
    let first = text.first_chunk();
    let Some(spacing) =
        spacings.iter().find(|spacing| first.is_some_and(|text| spacing.fits(text)))
    else {
        return Exact::NONE;
    };
    cpu.run(
        #[inline(always)]
        |cpu| {
            Exact::take(
                text,
                limit,
                #[inline(always)]
                |ahead| parse_case(ahead, spacing, cpu),
            )
        },
    )
}

#[inline(always)]
#[allow(unsafe_code)]
fn parse_case(text: &Lookahead, spacing: &Spacing, cpu: Cpu) -> Option<ExactCase<Board>> {
    let position = match cpu.has_avx2() {
        // SAFETY: the processor has AVX2 and POPCNT.
        #[cfg(target_arch = "x86_64")]
        true => unsafe { avx2::parse_rows(text, spacing) },
        _ => parse_rows_portably(text, spacing),
    }?;
    spacing.fits(text).then_some(ExactCase { position, len: spacing.len, lines: spacing.lines })
}

#[inline(always)]
fn parse_rows_portably(text: &Lookahead, spacing: &Spacing) -> Option<Board> {
    let mut not_black = 0;
    let mut white = 0;
    for row in 0..4 {
        let cells = parse_row(u64::from_le_bytes(*text[row * spacing.stride..].first_chunk()?))?;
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

/// For speed alone: parsing is much of the time that `judge grid` takes for a batch.
#[cfg(target_arch = "x86_64")]
mod avx2 {
    use std::arch::x86_64::{
        _mm256_cmpeq_epi8, _mm256_movemask_epi8, _mm256_set_m128i, _mm256_set1_epi8,
        _mm256_shuffle_epi8,
    };

    use super::{Board, Lookahead, Mask, Spacing};

    /// Lines the 24 cells up in the order of a mask's bits, and compares them all with each letter.
    #[inline]
    #[target_feature(enable = "avx2,popcnt")]
    pub(super) fn parse_rows(text: &Lookahead, spacing: &Spacing) -> Option<Board> {
        let top: [u8; 16] = *text.first_chunk()?;
        let bottom: [u8; 16] = *text[2 * spacing.stride..].first_chunk()?;
        let halves = _mm256_set_m128i(bytemuck::must_cast(top), bytemuck::must_cast(bottom));
        let cells = _mm256_shuffle_epi8(halves, bytemuck::must_cast(spacing.shuffle));
        let mask = |letter: u8| {
            let matches = _mm256_cmpeq_epi8(cells, _mm256_set1_epi8(letter as i8));
            _mm256_movemask_epi8(matches) as u32 >> 4
        };
        let board = Board::from_masks(Mask(mask(b'B')), Mask(mask(b'W')))?;
        (mask(b'G').count_ones() == 8).then_some(board)
    }

    /// A shuffle stays within each half of the vector, so the cells meet in its middle: the last at
    /// byte 4 and the first at byte 27. The other bytes become 0.
    pub(super) const fn shuffle(stride: usize) -> Lookahead {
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
    use crate::grid::Board;
    use crate::text::exact::tests::assert_agrees_with_words;

    #[test]
    fn both_parsers_agree_with_the_general_one() {
        for (gap, end) in [(" ", "\n"), ("\n", "\n"), (" ", "\r\n"), ("\r\n", "\r\n")] {
            assert_agrees_with_words(|board: Board| board.to_string().replace(' ', gap) + end);
        }
    }
}
