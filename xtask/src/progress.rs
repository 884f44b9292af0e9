//! Progress on standard error: bars on a terminal, plain lines off one.

use std::fmt::Arguments;
use std::io::{self, Write};
use std::sync::LazyLock;
use std::time::Duration;

use indicatif::{HumanDuration, MultiProgress, ProgressBar, ProgressState, ProgressStyle};

static BARS: LazyLock<MultiProgress> = LazyLock::new(MultiProgress::new);

pub struct Progress(ProgressBar);

impl Progress {
    pub fn new(label: &str, total: u64) -> Self {
        let style = ProgressStyle::with_template("{prefix:28} [{bar:20}] {percent:>3}%  {left}")
            .expect("a valid template")
            .progress_chars("=> ")
            .with_key("left", |state: &ProgressState, out: &mut dyn std::fmt::Write| {
                let _ = out.write_str(&time_left(state.elapsed(), state.fraction()));
            });
        let bar = BARS.add(ProgressBar::new(total).with_style(style).with_prefix(label.to_owned()));
        Self(bar)
    }

    /// Off a terminal, prints a line at each quarter of a task that takes over a second.
    pub fn advance(&self, amount: u64) {
        let bar = &self.0;
        let fraction = || bar.position() as f32 / bar.length().unwrap_or(1) as f32;
        let quarters = || (4.0 * fraction()) as u32;
        let before = quarters();
        bar.inc(amount);
        match quarters() {
            now if now == before || !bar.is_hidden() => {}
            4.. => note(format_args!("{}: done", bar.prefix())),
            now if bar.elapsed().as_secs() > 0 => {
                let left = time_left(bar.elapsed(), fraction());
                note(format_args!("{}: {}%, {left}", bar.prefix(), 25 * now));
            }
            _ => {}
        }
    }

    pub fn advance_to(&self, position: u64) {
        self.advance(position.saturating_sub(self.0.position()));
    }
}

/// From the mean rate: indicatif's own estimate needs more steps than a search has levels.
fn time_left(elapsed: Duration, fraction: f32) -> String {
    let left = Duration::try_from_secs_f32(elapsed.as_secs_f32() * (1.0 / fraction - 1.0));
    left.map(|left| format!("{} left", HumanDuration(left))).unwrap_or_default()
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
