use std::fmt::Arguments;
use std::io::{self, IsTerminal, Write};

/// One line on a terminal, which is gone when this is dropped.
pub struct Progress {
    is_shown: bool,
}

impl Progress {
    pub fn new() -> Self {
        Self { is_shown: io::stderr().is_terminal() }
    }

    pub fn show(&self, text: Arguments<'_>) {
        if self.is_shown {
            let _ = write!(io::stderr(), "{:72}\r", text.to_string());
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.show(format_args!(""));
    }
}
