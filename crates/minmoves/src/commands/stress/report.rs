//! What `stress` tells its user.

use std::fmt::Arguments;
use std::io::{self, IsTerminal, Write};

use super::trial::Finding;
use crate::failure::tell;
use crate::wording::{counted, escaped, write_json_line};

const SHOWN_LINES: usize = 20;
const SHOWN_CHARS: usize = 200;

#[derive(serde::Serialize)]
struct Json<'a> {
    verdict: &'a str,
    seed: u64,
    #[serde(flatten)]
    failure: Option<JsonFailure<'a>>,
}

#[derive(serde::Serialize)]
struct JsonFailure<'a> {
    input: &'a str,
    expected: &'a str,
    got: &'a str,
    repeats: bool,
}

pub enum Outcome<P> {
    /// So many cases.
    Passed(usize),
    Failed {
        finding: Finding<P>,
        repeats: bool,
    },
}

impl<P> Outcome<P> {
    pub fn report(&self, seed: u64, json: bool) -> io::Result<()> {
        let out = &mut io::stdout().lock();
        let (finding, repeats) = match self {
            Self::Passed(_) if json => {
                return write_json_line(out, &Json { verdict: "passed", seed, failure: None });
            }
            Self::Passed(cases) => {
                tell(format_args!("passed: {}\nseed: {seed}", counted(*cases as u64, "case")));
                return Ok(());
            }
            Self::Failed { finding, repeats } => (finding, *repeats),
        };
        let Finding { cases, verdict, in_words, input, expected, run, .. } = finding;
        let [got, errors] = [&run.output, &run.errors].map(|bytes| String::from_utf8_lossy(bytes));
        tell(format_args!(
            "{verdict}: {in_words}, on a file of {}",
            counted(cases.len() as u64, "case")
        ));
        if !repeats {
            tell("The failure did not repeat when the same file was run again.");
        }
        show("expected", expected.lines());
        show("got", got.lines());
        if !errors.is_empty() {
            let earlier = errors.lines().count().saturating_sub(SHOWN_LINES);
            show("the end of its standard error", errors.lines().skip(earlier));
        }
        tell(format_args!("seed: {seed}"));
        if !json {
            return out.write_all(input.as_bytes());
        }
        let failure = Some(JsonFailure { input, expected, got: &got, repeats });
        write_json_line(out, &Json { verdict, seed, failure })
    }
}

fn show<'a>(heading: &str, lines: impl Iterator<Item = &'a str>) {
    let mut lines = lines.peekable();
    tell(format_args!("{heading}:{}", if lines.peek().is_none() { " nothing" } else { "" }));
    for line in lines.by_ref().take(SHOWN_LINES) {
        let start = String::from_iter(line.chars().take(SHOWN_CHARS));
        tell(format_args!(
            "  {}{}",
            escaped(&start),
            if start.len() < line.len() { "..." } else { "" }
        ));
    }
    if lines.next().is_some() {
        tell("  ...");
    }
}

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
