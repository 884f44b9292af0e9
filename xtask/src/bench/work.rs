//! Timing one row.

use anyhow::Result;
use indicatif::HumanCount;

use super::process::Process;

pub fn heading(has_previous: bool) -> String {
    let mut names =
        "| work | one thread | baseline | ratio | all threads | peak memory |".to_owned();
    let mut rule = "|---|--:|---|--:|--:|--:|".to_owned();
    if has_previous {
        names += " previous release |";
        rule += "--:|";
    }
    format!("{names}\n{rule}")
}

pub struct Baseline {
    name: &'static str,
    process: Process,
    /// Whether to give our time as a multiple of its, and not the other way round.
    is_unit: bool,
}

impl Baseline {
    pub fn rival(name: &'static str, process: Process) -> Self {
        Self { name, process, is_unit: false }
    }

    pub fn unit(name: &'static str, process: Process) -> Self {
        Self { name, process, is_unit: true }
    }

    fn ratio(&self, ours: &[f64], its: &[f64]) -> Option<String> {
        if self.is_unit {
            return Some(format!("{:.2}x its time", ratio(ours, its)?));
        }
        Some(match ratio(its, ours)? {
            times @ ..10.0 => format!("{times:.2}x faster"),
            times => format!("{}x faster", HumanCount(times as u64)),
        })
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
    pub fn measure(&self, has_previous: bool) -> Result<Vec<String>> {
        let [ours, threaded, previous, theirs] = self.times()?;
        let baseline = self.baseline.as_ref();
        let memory = self.ours.iter().take(20).filter_map(Process::peak_kib).max();
        let mut cells = vec![
            median(&ours).map(time),
            baseline.and_then(|its| Some(format!("{}, {}", its.name, time(median(&theirs)?)))),
            baseline.and_then(|baseline| baseline.ratio(&ours, &theirs)),
            ratio(&ours, &threaded).map(|times| format!("{times:.2}x")),
            memory.map(|kib| format!("{:.1} MiB", kib as f64 / 1024.0)),
        ];
        if has_previous {
            cells.push(ratio(&previous, &ours).map(|times| format!("{times:.2}x")));
        }
        Ok(cells.into_iter().map(|cell| cell.unwrap_or("-".into())).collect())
    }

    /// Each round's seconds, for each of the [`contestants`](Self::contestants).
    fn times(&self) -> Result<[Vec<f64>; 4]> {
        let mut times: [Vec<f64>; 4] = Default::default();
        // Round 0 only warms the caches.
        for round in 0..=self.rounds {
            let contestants = self.contestants(round);
            // The order changes, since in a fixed one each process tends to keep getting the same core.
            let order = if round % 2 == 0 { [1, 0, 2, 3] } else { [3, 2, 0, 1] };
            for index in order {
                if let Some(process) = &contestants[index] {
                    let seconds = process.seconds(round)?;
                    times[index].extend((round > 0).then_some(seconds));
                }
            }
        }
        Ok(times)
    }

    /// Ours on one thread and on all, the previous release, and the baseline.
    fn contestants(&self, round: usize) -> [Option<Process>; 4] {
        let alone = |process: &Process| match self.is_threaded {
            true => process.on_one_thread(),
            false => process.clone(),
        };
        let index = round % self.ours.len();
        [
            Some(alone(&self.ours[index])),
            self.is_threaded.then(|| self.ours[index].clone()),
            self.previous.get(index).map(alone),
            self.baseline.as_ref().map(|baseline| baseline.process.clone()),
        ]
    }
}

/// The median of each round's ratio.
fn ratio(over: &[f64], under: &[f64]) -> Option<f64> {
    median(&Vec::from_iter(over.iter().zip(under).map(|(over, under)| over / under)))
}

fn median(values: &[f64]) -> Option<f64> {
    let mut values = values.to_vec();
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
