use std::fmt;

const MAX_CHARS: usize = 40;

/// Somebody's text, fit for a message: in quotes, cut short, with control characters escaped.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Quote(String);

impl Quote {
    /// Quotes the start of `text`.
    pub fn new(text: &str) -> Self {
        match text.char_indices().nth(MAX_CHARS) {
            Some((cut, _)) => Self(format!("{:?}...", &text[..cut])),
            None => Self(format!("{text:?}")),
        }
    }
}

impl fmt::Display for Quote {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}
