//! Cases exactly as a judge writes them, which need no words.

/// The valid cases at the start of some text, and the bytes and the lines that they take.
pub struct Exact<P> {
    pub positions: Vec<P>,
    pub len: usize,
    pub lines: u64,
}

/// One case with its line ends.
pub(crate) struct ExactCase<P> {
    pub(crate) position: P,
    pub(crate) len: usize,
    pub(crate) lines: u64,
}

impl<P> Exact<P> {
    pub(crate) const NONE: Self = Self { positions: Vec::new(), len: 0, lines: 0 };

    /// Takes up to `limit` cases. `parse` sees `LOOKAHEAD` bytes, so the last case before a pause in the
    /// input may be left to the general reader.
    #[inline(always)]
    pub(crate) fn take<const LOOKAHEAD: usize>(
        text: &[u8],
        limit: usize,
        parse: impl Fn(&[u8; LOOKAHEAD]) -> Option<ExactCase<P>>,
    ) -> Self {
        // No case is much shorter than the look-ahead.
        let mut positions = Vec::with_capacity(limit.min(2 * text.len() / LOOKAHEAD));
        let mut rest = text;
        let mut lines = 0;
        while positions.len() < limit
            && let Some(ahead) = rest.first_chunk()
            && let Some(case) = parse(ahead)
        {
            positions.push(case.position);
            rest = &rest[case.len..];
            lines += case.lines;
        }
        Self { positions, len: text.len() - rest.len(), lines }
    }
}

#[cfg(test)]
pub(crate) mod tests {
    use crate::cpu::Cpu;
    use crate::scramble::{Scramble, Scrambler, seeds};

    /// Changes each byte of some cases to every value. The portable and the vector parser must take
    /// the same, and only what the general parser reads as the same position.
    pub(crate) fn assert_agrees_with_words<P: Scramble>(write: impl Fn(P) -> String) {
        let parse = |text: &[u8], cpu| {
            let exact = P::parse_exact(&[text, &[b'?'; 64]].concat(), true, 1, cpu);
            (exact.positions, exact.len, exact.lines)
        };
        for position in Scrambler::<P>::uniform().draw(&Vec::from_iter(seeds(3).take(10))).unwrap()
        {
            let clean = write(position);
            let expected = (vec![position], clean.len(), clean.lines().count() as u64);
            assert_eq!(parse(clean.as_bytes(), Cpu::PORTABLE), expected);
            for (at, byte) in (0..clean.len()).flat_map(|at| (0..=255).map(move |byte| (at, byte)))
            {
                let mut text = clean.clone().into_bytes();
                text[at] = byte;
                let (positions, len, lines) = parse(&text, Cpu::PORTABLE);
                assert_eq!(parse(&text, Cpu::detect()), (positions.clone(), len, lines));
                let general = String::from_utf8_lossy(&text[..len]).parse().ok();
                assert_eq!(positions.first().copied(), general, "{text:?}");
            }
        }
    }
}
