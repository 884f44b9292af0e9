//! What is timed, and against what.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::process::Process;
use super::twsearch;
use super::workshop::{Workshop, shipped, xtask};

const SINGLE_ROUNDS: usize = 1000;
const SINGLE_POSITIONS: usize = 200;
const BATCH_ROUNDS: usize = 5;
/// The cases that the slower baselines are given. Their time is scaled up to the whole batch.
const UVA_CASES: usize = 300;
const TWSEARCH_CASES: usize = 1000;

pub enum Ratio {
    OfTime,
    Faster,
}

pub struct Baseline {
    pub name: &'static str,
    process: Process,
    /// A run whose time is taken off, to leave out start-up.
    overhead: Option<Process>,
    scale: f64,
}

impl Baseline {
    fn new(name: &'static str, process: Process) -> Self {
        Self { name, process, overhead: None, scale: 1.0 }
    }

    pub fn seconds(&self) -> Result<f64> {
        let overhead = self.overhead.as_ref().map_or(Ok(0.0), Process::seconds)?;
        Ok((self.process.seconds()? - overhead) * self.scale)
    }
}

pub struct Work {
    /// Taken in turn, one a round.
    pub ours: Vec<Process>,
    pub baseline: Option<Baseline>,
    /// Ours and the baseline's, where it gives any.
    pub answers: Option<(String, String)>,
    pub ratio: Ratio,
    pub rounds: usize,
    pub is_threaded: bool,
}

impl Work {
    fn batch(ours: Process) -> Self {
        Self {
            ours: vec![ours],
            baseline: None,
            answers: None,
            ratio: Ratio::Faster,
            rounds: BATCH_ROUNDS,
            is_threaded: true,
        }
    }
}

type Prepare<'a> = Box<dyn Fn(&Workshop<'a>) -> Result<Work>>;

impl<'a> Workshop<'a> {
    pub fn works(&self) -> Vec<(String, Prepare<'a>)> {
        let [thousand, many, million] =
            [1_000, 100_000, 1_000_000].map(|cases| cases * self.args.scale.get());
        let named = |name: &str, prepare: Prepare<'a>| (name.to_owned(), prepare);
        vec![
            named(
                "`judge grid`, one board",
                Box::new(|shop| {
                    shop.single("judge grid", shop.scramble("grid", SINGLE_POSITIONS)?)
                }),
            ),
            named(
                "`solve grid`, one board",
                Box::new(|shop| {
                    shop.single("solve grid", shop.scramble("grid", SINGLE_POSITIONS)?)
                }),
            ),
            named(
                "`judge hash`, one case",
                Box::new(|shop| shop.single("judge hash", shop.spread(SINGLE_POSITIONS)?)),
            ),
            named(
                "`solve hash`, one random position",
                Box::new(|shop| {
                    shop.single("solve hash", shop.scramble("hash", SINGLE_POSITIONS)?)
                }),
            ),
            named("`solve hash`, one at distance 26", Box::new(Self::farthest)),
            named(
                &format!("`judge grid`, {million} boards"),
                Box::new(move |shop| shop.judge_grid(million)),
            ),
            named(
                &format!("`judge hash`, {many} cases"),
                Box::new(move |shop| shop.judge_hash(many, &shipped())),
            ),
            named(
                &format!("`judge hash`, {many} cases, depth-8 maps only"),
                Box::new(move |shop| shop.judge_hash(many, &shop.depth8_only()?)),
            ),
            named(
                &format!("`judge hash`, {UVA_CASES} cases, depth-8 maps only"),
                Box::new(|shop| shop.judge_hash(UVA_CASES, &shop.depth8_only()?)),
            ),
            named(
                &format!("`solve hash`, {thousand} positions"),
                Box::new(move |shop| shop.solve_hash(thousand, &shipped(), false)),
            ),
            named(
                &format!("`solve hash`, {many} positions, complete table"),
                Box::new(move |shop| shop.solve_hash(many, &shop.complete()?, true)),
            ),
            named("`gen-tables`", Box::new(|shop| shop.task(shop.gen_tables("generated")?))),
            named(
                "`gen-tables --complete`",
                Box::new(|shop| shop.task(shop.gen_tables("complete")?.args(["--complete"]))),
            ),
            named("`census hash`", Box::new(|shop| shop.task(xtask()?.args(["census", "hash"])))),
        ]
    }

    fn single(&self, words: &str, cases: Vec<String>) -> Result<Work> {
        let process = |(number, case): (usize, String)| {
            let input = self.judge_file(&format!("single-{number}"), &[case])?;
            Ok(self.minmoves(words, &shipped()).reading(&input))
        };
        Ok(Work {
            ours: cases.into_iter().enumerate().map(process).collect::<Result<_>>()?,
            baseline: self
                .args
                .empty
                .as_ref()
                .map(|empty| Baseline::new("empty program", Process::new(empty))),
            answers: None,
            ratio: Ratio::OfTime,
            rounds: SINGLE_ROUNDS,
            is_threaded: false,
        })
    }

    fn farthest(&self) -> Result<Work> {
        self.single(
            "solve hash",
            self.scramble_from(&self.complete()?, "hash --distance 26", SINGLE_POSITIONS)?,
        )
    }

    fn judge_grid(&self, count: usize) -> Result<Work> {
        let input = self.judge_file("boards", &self.scramble("grid", count)?)?;
        let mut work = Work::batch(self.minmoves("judge grid", &shipped()).reading(&input));
        if let Some(program) = &self.args.hdu3278 {
            let theirs = Process::new(program).reading(&input);
            work.answers = Some((work.ours[0].output()?, theirs.output()?));
            work.baseline = Some(Baseline::new("C++ grid", theirs));
        }
        Ok(work)
    }

    fn judge_hash(&self, count: usize, tables: &Path) -> Result<Work> {
        let cases = self.spread(count)?;
        let mut work = Work::batch(
            self.minmoves("judge hash", tables).reading(&self.judge_file("cases", &cases)?),
        );
        if let Some(program) = &self.args.uva704 {
            let theirs =
                Process::new(program).reading(&self.judge_file("first", &cases[..UVA_CASES])?);
            let ours = work.ours[0].output()?.split_inclusive('\n').take(UVA_CASES).collect();
            work.answers = Some((ours, theirs.output()?));
            let scale = count as f64 / UVA_CASES as f64;
            work.baseline = Some(Baseline { scale, ..Baseline::new("C++ hash", theirs) });
        }
        Ok(work)
    }

    fn solve_hash(&self, count: usize, tables: &Path, search_alone: bool) -> Result<Work> {
        let cases = self.scramble("hash", count)?;
        let mut work = Work::batch(
            self.minmoves("solve hash", tables).reading(&self.judge_file("cases", &cases)?),
        );
        let (Some(program), Some(puzzle)) = (&self.args.twsearch, &self.args.twsearch_puzzle)
        else {
            return Ok(work);
        };
        let theirs = |count: usize| {
            let scrambles = twsearch::scrambles(cases[..count].iter().map(String::as_str))?;
            let scrambles = self.file(&format!("{count}.scr"), &scrambles)?;
            anyhow::Ok(twsearch::process(program, puzzle, self.dir.path(), &scrambles))
        };
        let baseline = if search_alone {
            let (overhead, scale) = (Some(theirs(1)?), count as f64 / (TWSEARCH_CASES - 1) as f64);
            Baseline {
                name: "twsearch, search alone",
                process: theirs(TWSEARCH_CASES)?,
                overhead,
                scale,
            }
        } else {
            Baseline::new("twsearch", theirs(count)?)
        };
        let ours = work.ours[0].output()?;
        let compared = if search_alone { TWSEARCH_CASES } else { count };
        let ours: Vec<&str> =
            ours.lines().filter_map(|line| line.split(' ').next()).take(compared).collect();
        work.answers =
            Some((ours.join(" "), twsearch::lengths(&baseline.process.output()?).join(" ")));
        work.baseline = Some(baseline);
        Ok(work)
    }

    fn task(&self, ours: Process) -> Result<Work> {
        let input = self.judge_file("board", &self.scramble("grid", 1)?)?;
        let one_run = |program: &PathBuf| {
            Baseline::new("C++ grid, one board", Process::new(program).reading(&input))
        };
        Ok(Work {
            baseline: self.args.hdu3278.as_ref().map(one_run),
            ratio: Ratio::OfTime,
            ..Work::batch(ours)
        })
    }
}
