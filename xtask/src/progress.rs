//! Progress on standard error: bars on a terminal, plain lines off one.

use std::fmt::Arguments;
use std::io::{self, Write};
use std::sync::LazyLock;

use indicatif::{HumanDuration, MultiProgress, ProgressBar, ProgressStyle};

static BARS: LazyLock<MultiProgress> = LazyLock::new(MultiProgress::new);

pub struct Progress(ProgressBar);

impl Progress {
    pub fn new(label: &str, total: u64) -> Self {
        let template = "{prefix:28} [{bar:24}] {percent:>3}%  {eta} left";
        let style = ProgressStyle::with_template(template).expect("a valid template");
        let bar = ProgressBar::new(total).with_style(style.progress_chars("=> "));
        Self(BARS.add(bar.with_prefix(label.to_owned())))
    }

    /// Off a terminal, prints a line at each quarter.
    pub fn advance(&self, amount: u64) {
        let bar = &self.0;
        let quarters = || 4 * bar.position() / bar.length().unwrap_or(1).max(1);
        let before = quarters();
        bar.inc(amount);
        match quarters() {
            now if now == before || !bar.is_hidden() => {}
            4.. => note(format_args!("{}: done", bar.prefix())),
            now if bar.elapsed().as_secs() > 0 => {
                let left = HumanDuration(bar.eta());
                note(format_args!("{}: {}%, {left} left", bar.prefix(), 25 * now));
            }
            _ => {}
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.0.finish_and_clear();
    }
}

pub fn note(line: Arguments<'_>) {
    // Progress that cannot be shown is no reason to stop.
    let _ = BARS.suspend(|| writeln!(io::stderr(), "{line}"));
}
