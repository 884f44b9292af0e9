//! Words, and what parts them.

/// Spaces of every width, and the punctuation of pasted lists and spreadsheet rows.
pub(crate) fn is_separator(c: char) -> bool {
    const CTRL_Z: char = '\x1A';
    c.is_whitespace()
        || matches!(c, ',' | ';' | '/' | '|' | '"' | '\'' | '`' | CTRL_Z)
        || matches!(c, '(' | ')' | '[' | ']' | '{' | '}')
        || matches!(c, '‘' | '’' | '“' | '”' | '，' | '；' | '\u{200B}' | '\u{FEFF}')
}

/// A queue of words in one buffer.
#[derive(Default)]
pub struct Words {
    text: String,
    ends: Vec<usize>,
}

impl Words {
    /// The words of `text`, less its comments.
    pub(crate) fn split(text: &str) -> Self {
        let mut words = Self::default();
        let code = text.split(['\n', '\r']).filter_map(|line| line.split('#').next());
        for word in code.flat_map(|line| line.split(is_separator)).filter(|word| !word.is_empty()) {
            words.push(word);
        }
        words
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &str> + Clone {
        let mut start = 0;
        self.ends.iter().map(move |&end| &self.text[std::mem::replace(&mut start, end)..end])
    }

    pub(super) fn len(&self) -> usize {
        self.ends.len()
    }

    pub(super) fn is_empty(&self) -> bool {
        self.ends.is_empty()
    }

    pub(super) fn push(&mut self, word: &str) {
        self.text.push_str(word);
        self.ends.push(self.text.len());
    }

    /// Removes the first `count` words.
    pub(super) fn skip(&mut self, count: usize) {
        let cut = self.ends.drain(..count).next_back().unwrap_or(0);
        self.text.drain(..cut);
        self.ends.iter_mut().for_each(|end| *end -= cut);
    }

    pub(super) fn clear(&mut self) {
        self.skip(self.len());
    }
}
