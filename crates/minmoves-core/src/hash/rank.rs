//! Numbering the arrangements of a few repeated symbols in dictionary order.

/// `STATES` is the product of one more than each symbol's count: a state is what is left to place.
pub(super) struct Ranking<const SYMBOLS: usize, const STATES: usize> {
    /// How placing each symbol lowers the state.
    strides: [usize; SYMBOLS],
    /// For a state and a symbol, the arrangements that go on with a smaller symbol.
    before: [[u32; SYMBOLS]; STATES],
}

impl<const SYMBOLS: usize, const STATES: usize> Ranking<SYMBOLS, STATES> {
    pub(super) const fn new(counts: [usize; SYMBOLS]) -> Self {
        let mut ranking = Self { strides: [1; SYMBOLS], before: [[0; SYMBOLS]; STATES] };
        let mut symbol = 1;
        while symbol < SYMBOLS {
            ranking.strides[symbol] = ranking.strides[symbol - 1] * (counts[symbol - 1] + 1);
            symbol += 1;
        }
        assert!(ranking.strides[SYMBOLS - 1] * (counts[SYMBOLS - 1] + 1) == STATES);

        let mut arrangements = [0; STATES];
        arrangements[0] = 1;
        let mut state = 1;
        while state < STATES {
            let mut symbol = 0;
            while symbol < SYMBOLS {
                ranking.before[state][symbol] = arrangements[state];
                let left = state / ranking.strides[symbol] % (counts[symbol] + 1);
                if left > 0 {
                    arrangements[state] += arrangements[state - ranking.strides[symbol]];
                }
                symbol += 1;
            }
            state += 1;
        }
        ranking
    }

    /// `symbols` must be an arrangement of exactly the symbols counted.
    #[inline]
    pub(super) fn rank(&self, symbols: impl Iterator<Item = u8>) -> usize {
        let (mut rank, mut state) = (0, STATES - 1);
        for symbol in symbols.map(usize::from) {
            rank += self.before[state][symbol];
            state -= self.strides[symbol];
        }
        rank as usize
    }
}

#[cfg(test)]
mod tests {
    use super::Ranking;

    #[test]
    fn ranks_count_up_in_dictionary_order() {
        let ranking = Ranking::<3, 24>::new([2, 1, 3]);
        let ranks: Vec<usize> = (0..3_u32.pow(6))
            .map(|n| [243, 81, 27, 9, 3, 1].map(|place| (n / place % 3) as u8))
            .filter(|word| [0, 1, 2].map(|s| word.iter().filter(|&&w| w == s).count()) == [2, 1, 3])
            .map(|word| ranking.rank(word.into_iter()))
            .collect();
        assert_eq!(ranks, Vec::from_iter(0..60));
    }
}
