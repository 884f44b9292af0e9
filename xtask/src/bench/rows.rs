//! What is timed, and against what.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use indicatif::HumanCount;
use minmoves_core::hash::{Colouring, Metric, Position};

use super::process::Process;
use super::twsearch;
use super::work::{Baseline, Work};
use super::workshop::{Set, Workshop, xtask};

const SINGLE_ROUNDS: usize = 1000;
const SINGLE_POSITIONS: usize = 200;
const BATCH_ROUNDS: usize = 7;
/// The cases that the slower baselines are given. Their time is scaled up to the whole batch.
const UVA_CASES: usize = 300;
const TWSEARCH_CASES: usize = 1000;
/// The slowest of the test cases for goals: six colours spread evenly, 27 steps apart.
const SLOWEST_GOAL: &str = "solve hash dcdefdcfadbaabeabccbe --to aabbccddeeffaabbccdde";

type Prepare = Box<dyn Fn(&Workshop<'_>) -> Result<Work>>;

#[rustfmt::skip]
pub fn all(scale: usize) -> Vec<(String, Prepare)> {
    let row = |name: &str, prepare: fn(&Workshop<'_>) -> Result<Work>| {
        (name.to_owned(), Box::new(prepare) as Prepare)
    };
    let batch = |name: &str, count: usize, prepare: fn(&Workshop<'_>, usize) -> Result<Work>| {
        let name = name.replace('#', &HumanCount((count * scale) as u64).to_string());
        (name, Box::new(move |shop: &Workshop<'_>| prepare(shop, count * scale)) as Prepare)
    };
    vec![
        row("`judge grid`, one board", |shop| single(shop, "judge grid", "grid")),
        row("`solve grid`, one board", |shop| single(shop, "solve grid", "grid")),
        row("`judge hash`, one case", |shop| single(shop, "judge hash", "hash -d 9..20")),
        row("`solve hash`, one position", |shop| single(shop, "solve hash", "hash")),
        row("`solve hash`, one at distance 26", |shop| single(shop, "solve hash", "hash -d 26")),
        row("`solve hash`, one in spins", |shop| single(shop, "solve hash --metric spin", "hash")),
        row("`solve hash`, one to a random goal", random_goals),
        row("`solve hash`, the slowest goal", slowest_goal),
        batch("`judge grid`, # boards", 1_000_000, judge_grid),
        batch("`judge grid`, # boards", 3_000_000, judge_grid_beside_wc),
        batch("`solve grid`, # boards", 500_000, |shop, n| from_file(shop, "solve grid", "grid", n, Set::Shipped)),
        batch("`judge hash`, # cases", 100_000, |shop, n| judge_hash(shop, n, Set::Shipped)),
        batch("`judge hash`, # cases, depth-8 maps only", 100_000, |shop, n| judge_hash(shop, n, Set::Depth8)),
        batch("`judge hash`, # cases, depth-8 maps only", UVA_CASES, |shop, n| judge_hash(shop, n, Set::Depth8)),
        batch("`solve hash`, # positions", 1_000, |shop, n| solve_hash(shop, n, Set::Shipped, Metric::Step)),
        batch("`solve hash`, # positions", 10_000, |shop, n| solve_hash(shop, n, Set::Shipped, Metric::Step)),
        batch("`solve hash`, # positions, complete table", 300_000, |shop, n| solve_hash(shop, n, Set::Complete, Metric::Step)),
        batch("`solve hash`, # positions in spins", 1_000, |shop, n| solve_hash(shop, n, Set::Shipped, Metric::Spin)),
        batch("`scramble hash`, # at distance 25", 100, scramble_far),
        row("`gen-tables`", |shop| task(shop, shop.gen_tables("generated")?)),
        row("`gen-tables --complete`", |shop| task(shop, shop.gen_tables("generated")?.args(["--complete"]))),
        row("`census hash`", |shop| task(shop, xtask()?.args(["census", "hash"]))),
    ]
}

/// A process for each of `runs`, which are its arguments and its input.
fn singles(shop: &Workshop<'_>, runs: &[(String, PathBuf)], rounds: usize) -> Result<Work> {
    let (mut ours, mut previous) = (Vec::new(), Vec::new());
    for (words, input) in runs {
        ours.push(shop.minmoves(words, Set::Shipped)?.reading(input));
        previous.extend(shop.previous(words, Set::Shipped)?.map(|process| process.reading(input)));
    }
    let baseline = Some(Baseline::unit("empty program", shop.empty()?));
    Ok(Work { ours, previous, baseline, rounds, is_threaded: false })
}

fn single(shop: &Workshop<'_>, words: &str, scramble: &str) -> Result<Work> {
    let run = |(number, case): (usize, String)| {
        Ok((words.to_owned(), shop.judge_file(&format!("single-{number}"), &[case])?))
    };
    let cases = shop.scramble(scramble, SINGLE_POSITIONS)?.into_iter();
    singles(shop, &cases.enumerate().map(run).collect::<Result<Vec<_>>>()?, SINGLE_ROUNDS)
}

fn random_goals(shop: &Workshop<'_>) -> Result<Work> {
    let run = |(number, pair): (usize, &[String])| {
        let goal = Colouring::from(pair[1].parse::<Position>()?);
        Ok((
            format!("solve hash --to {goal}"),
            shop.judge_file(&format!("single-{number}"), &pair[..1])?,
        ))
    };
    let cases = shop.scramble("hash", 2 * SINGLE_POSITIONS)?;
    singles(shop, &cases.chunks(2).enumerate().map(run).collect::<Result<Vec<_>>>()?, SINGLE_ROUNDS)
}

fn slowest_goal(shop: &Workshop<'_>) -> Result<Work> {
    singles(shop, &[(SLOWEST_GOAL.into(), shop.file("nothing", "")?)], 51)
}

/// Our own side of a batch, which must print what the previous release does.
fn batch(shop: &Workshop<'_>, words: &str, input: &Path, tables: Set) -> Result<Work> {
    let ours = shop.minmoves(words, tables)?.reading(input);
    let previous = shop.previous(words, tables)?.map(|process| process.reading(input));
    if let Some(previous) = &previous {
        ensure!(ours.output()? == previous.output()?, "the previous release prints otherwise");
    }
    let previous = Vec::from_iter(previous);
    Ok(Work { ours: vec![ours], previous, baseline: None, rounds: BATCH_ROUNDS, is_threaded: true })
}

fn from_file(
    shop: &Workshop<'_>,
    words: &str,
    scramble: &str,
    count: usize,
    tables: Set,
) -> Result<Work> {
    batch(shop, words, &shop.judge_file("cases", &shop.scramble(scramble, count)?)?, tables)
}

fn judge_grid(shop: &Workshop<'_>, count: usize) -> Result<Work> {
    let mut work = from_file(shop, "judge grid", "grid", count, Set::Shipped)?;
    if let Some(program) = &shop.args.hdu3278 {
        let theirs = Process::new(program).reading(&shop.path("cases"));
        ensure!(work.ours[0].output()? == theirs.output()?, "the baseline's answers differ");
        work.baseline = Some(Baseline::rival("C++ grid", theirs));
    }
    Ok(work)
}

fn judge_grid_beside_wc(shop: &Workshop<'_>, count: usize) -> Result<Work> {
    let work = from_file(shop, "judge grid", "grid", count, Set::Shipped)?;
    let wc = Process::new("wc".as_ref()).args(["-l"]).reading(&shop.path("cases"));
    Ok(Work { baseline: Some(Baseline::unit("`wc -l`", wc)), rounds: 3 * BATCH_ROUNDS, ..work })
}

fn judge_hash(shop: &Workshop<'_>, count: usize, tables: Set) -> Result<Work> {
    let cases = shop.scramble("hash -d 9..20", count)?;
    let mut work = batch(shop, "judge hash", &shop.judge_file("cases", &cases)?, tables)?;
    if let Some(program) = &shop.args.uva704 {
        let theirs =
            Process::new(program).reading(&shop.judge_file("sample", &cases[..UVA_CASES])?);
        let answers = theirs.output()?;
        let is_same = answers.lines().eq(work.ours[0].output()?.lines().take(UVA_CASES));
        ensure!(is_same, "the baseline's answers differ");
        let scale = count as f64 / UVA_CASES as f64;
        work.baseline = Some(Baseline { scale, ..Baseline::rival("C++ hash", theirs) });
    }
    Ok(work)
}

fn solve_hash(shop: &Workshop<'_>, count: usize, tables: Set, metric: Metric) -> Result<Work> {
    let words = if metric == Metric::Spin { "solve hash --metric spin" } else { "solve hash" };
    let cases = shop.scramble("hash", count)?;
    let mut work = batch(shop, words, &shop.judge_file("cases", &cases)?, tables)?;
    let Some(program) = &shop.args.twsearch else { return Ok(work) };
    let puzzle = match &shop.args.twsearch_puzzle {
        Some(file) => file.clone(),
        None => shop.file("hash.tws", &twsearch::puzzle())?,
    };
    let theirs = |count: usize| {
        let scrambles =
            shop.file(&format!("{count}.scr"), &twsearch::scrambles(&cases[..count])?)?;
        anyhow::Ok(twsearch::process(program, metric, &puzzle, &shop.path(""), &scrambles))
    };
    let mut baseline = Baseline::rival("twsearch", theirs(TWSEARCH_CASES)?);
    if count > TWSEARCH_CASES {
        (baseline.name, baseline.overhead) = ("twsearch, search alone", Some(theirs(1)?));
        baseline.scale = count as f64 / (TWSEARCH_CASES - 1) as f64;
    }
    let ours = work.ours[0].output()?;
    let lengths = ours.lines().filter_map(|line| line.split(' ').next()).take(TWSEARCH_CASES);
    ensure!(
        lengths.eq(twsearch::lengths(&baseline.process.output()?)),
        "twsearch's lengths differ"
    );
    work.baseline = Some(baseline);
    Ok(work)
}

fn scramble_far(shop: &Workshop<'_>, count: usize) -> Result<Work> {
    let words = format!("scramble hash --distance 25 -n {count} --seed 704");
    batch(shop, &words, &shop.file("nothing", "")?, Set::Shipped)
}

fn task(shop: &Workshop<'_>, ours: Process) -> Result<Work> {
    let input = shop.judge_file("board", &shop.scramble("grid", 1)?)?;
    let one_run =
        |program| Baseline::unit("C++ grid on one board", Process::new(program).reading(&input));
    let baseline = shop.args.hdu3278.as_deref().map(one_run);
    Ok(Work { ours: vec![ours], previous: Vec::new(), baseline, rounds: 3, is_threaded: true })
}
