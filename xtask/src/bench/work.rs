//! Timing one row.

use anyhow::Result;
use indicatif::HumanCount;

use super::process::Process;

pub const HEADING: &str = "\
| work | one thread | baseline | ratio | previous release | all threads | peak memory |
|---|--:|---|--:|--:|--:|--:|";

pub struct Baseline {
    pub name: &'static str,
    pub process: Process,
    /// A run whose time is taken off, to leave out start-up.
    pub overhead: Option<Process>,
    /// For a baseline that is given only a sample of the cases.
    pub scale: f64,
    /// Whether to give our time as a multiple of its, and not the other way round.
    pub is_unit: bool,
}

impl Baseline {
    pub fn rival(name: &'static str, process: Process) -> Self {
        Self { name, process, overhead: None, scale: 1.0, is_unit: false }
    }

    pub fn unit(name: &'static str, process: Process) -> Self {
        Self { is_unit: true, ..Self::rival(name, process) }
    }

    fn seconds(&self) -> Result<f64> {
        let overhead = self.overhead.as_ref().map_or(Ok(0.0), Process::seconds)?;
        Ok((self.process.seconds()? - overhead) * self.scale)
    }
}

pub struct Work {
    /// Taken in turn, one a round.
    pub ours: Vec<Process>,
    /// The same on the previous release, if it is given and can do this.
    pub previous: Vec<Process>,
    pub baseline: Option<Baseline>,
    pub rounds: usize,
    pub is_threaded: bool,
}

impl Work {
    /// The cells of a row, after its name.
    pub fn measure(&self) -> Result<[String; 6]> {
        let mut times: [Vec<f64>; 4] = Default::default();
        // The first round only warms the caches.
        for round in 0..=self.rounds {
            let ours = &self.ours[round % self.ours.len()];
            let alone = |process: &Process| match self.is_threaded {
                true => process.clone().args(["--threads", "1"]).seconds(),
                false => process.seconds(),
            };
            // The order changes, since in a fixed one each process tends to keep getting the same core.
            for which in if round % 2 == 0 { [0, 1, 2, 3] } else { [2, 3, 1, 0] } {
                let time = match which {
                    0 => Some(alone(ours)),
                    1 => self.baseline.as_ref().map(Baseline::seconds),
                    2 => self.previous.get(round % self.ours.len()).map(alone),
                    _ => self.is_threaded.then(|| ours.seconds()),
                };
                times[which].extend(time.transpose()?.filter(|_| round > 0));
            }
        }
        let [ours, baseline, previous, threaded] = &times;
        let ratio =
            |over: &[f64], under: &[f64]| median(over.iter().zip(under).map(|(a, b)| a / b));
        let faster = |ratio: f64| match ratio {
            ..10.0 => format!("{ratio:.2}x faster"),
            _ => format!("{}x faster", HumanCount(ratio as u64)),
        };
        let rival = self.baseline.as_ref();
        let memory = self.ours.iter().take(20).filter_map(Process::peak_kib).max();
        let cells = [
            median(ours.iter().copied()).map(time),
            rival.zip(median(baseline.iter().copied())).map(|(rival, seconds)| {
                format!(
                    "{}, {}{}",
                    rival.name,
                    time(seconds),
                    if rival.scale > 1.0 { " (scaled up)" } else { "" }
                )
            }),
            match rival.is_some_and(|rival| rival.is_unit) {
                true => ratio(ours, baseline).map(|ratio| format!("{ratio:.2}x its time")),
                false => ratio(baseline, ours).map(faster),
            },
            ratio(previous, ours).map(|ratio| format!("{ratio:.2}x")),
            ratio(ours, threaded).map(|ratio| format!("{ratio:.2}x")),
            memory.map(|kib| format!("{:.1} MiB", kib as f64 / 1024.0)),
        ];
        Ok(cells.map(|cell| cell.unwrap_or("-".into())))
    }
}

fn median(values: impl Iterator<Item = f64>) -> Option<f64> {
    let mut values = Vec::from_iter(values);
    values.sort_by(f64::total_cmp);
    values.get(values.len() / 2).copied()
}

fn time(seconds: f64) -> String {
    match seconds {
        ..0.01 => format!("{:.2} ms", 1e3 * seconds),
        ..1.0 => format!("{:.0} ms", 1e3 * seconds),
        ..100.0 => format!("{seconds:.2} s"),
        _ => format!("{seconds:.0} s"),
    }
}
