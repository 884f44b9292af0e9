//! What a line of output says of itself, which is all that lining up goes by.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

/// How a judge's lines tell which case they answer. Being private, it also seals `Judge`.
pub trait LineFormat {
    /// Whether a subject is a label that the program wrote, which cannot be so by chance.
    const HAS_LABELS: bool;

    /// The form of a line that is not blank.
    fn form(text: &str) -> Form;
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    Blank,
    /// Not in the judge's form.
    Junk,
    /// In the judge's form, right or wrong. Two answers to one case have the same subject, if any:
    /// the grid's label, or a hash of the position that the moves solve.
    Answer {
        subject: Option<u64>,
    },
}

/// As much of a line as lining up needs.
#[derive(Clone, Copy)]
pub(super) struct Fingerprint {
    /// Of the text.
    pub(super) hash: u64,
    pub(super) form: Form,
    /// For the grid, the distance.
    pub(super) last_byte: Option<u8>,
}

impl Fingerprint {
    pub(super) fn new<F: LineFormat>(text: &str) -> Self {
        let form = if text.is_empty() { Form::Blank } else { F::form(text) };
        Self { hash: hash(text), form, last_byte: text.bytes().last() }
    }

    pub(super) fn is_answer(&self) -> bool {
        matches!(self.form, Form::Answer { .. })
    }

    pub(super) fn subject(&self) -> Option<u64> {
        match self.form {
            Form::Answer { subject } => subject,
            Form::Blank | Form::Junk => None,
        }
    }
}

/// A case and its line, by their indexes.
#[derive(Clone, Copy)]
pub(super) struct Pair {
    pub(super) case: usize,
    pub(super) line: usize,
}

impl Pair {
    pub(super) const START: Self = Self { case: 0, line: 0 };

    pub(super) fn next(self) -> Self {
        Self { case: self.case + 1, line: self.line + 1 }
    }
}

pub(super) fn hash(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value)
}
