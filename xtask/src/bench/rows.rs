//! What is timed, and against what.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use indicatif::HumanCount;
use minmoves_core::hash::{Colouring, Metric, Position};

use super::fixture::{Fixture, Set};
use super::process::Process;
use super::twsearch;
use super::work::{Baseline, Work};

const SINGLE_ROUNDS: usize = 1000;
const SINGLE_POSITIONS: usize = 200;
const BATCH_ROUNDS: usize = 21;
/// For a row where some program takes seconds.
const SLOW_ROUNDS: usize = 5;
/// What `check` ends with when a line is wrong.
const WRONG_ANSWER: i32 = 4;
const JUDGE_CASES: &str = "hash -d 9..20";
/// The slowest of the test cases for goals: six colours spread evenly, 27 steps apart.
const SLOWEST_GOAL: &str = "solve hash dcdefdcfadbaabeabccbe --to aabbccddeeffaabbccdde";
/// The Puzzler Avenger.
const TOY: &str = "wkkkwyyywgggwbbbwrrrw";

type Prepare = Box<dyn Fn(&Fixture<'_>) -> Result<Work>>;

#[rustfmt::skip]
pub fn all(scale: usize) -> Vec<(String, Prepare)> {
    let row = |name: &str, prepare: fn(&Fixture<'_>) -> Result<Work>| {
        (name.to_owned(), Box::new(prepare) as Prepare)
    };
    let batch = |name: &str, count: usize, prepare: fn(&Fixture<'_>, usize) -> Result<Work>| {
        let name = name.replace('#', &HumanCount((count * scale) as u64).to_string());
        (name, Box::new(move |fixture: &Fixture<'_>| prepare(fixture, count * scale)) as Prepare)
    };
    vec![
        row("`judge grid`, one board", |fixture| single(fixture, "judge grid", "grid")),
        row("`solve grid`, one board", |fixture| single(fixture, "solve grid", "grid")),
        row("`judge hash`, one case", |fixture| single(fixture, "judge hash", JUDGE_CASES)),
        row("`solve hash`, one position", |fixture| single(fixture, "solve hash", "hash")),
        row("`solve hash`, one at distance 26", |fixture| single(fixture, "solve hash", "hash -d 26")),
        row("`solve hash`, one in spins", |fixture| single(fixture, "solve hash --metric spin", "hash")),
        row("`solve hash`, one to a random goal", random_goals),
        row("`solve hash`, the slowest goal", slowest_goal),
        row("`scramble hash --words`, one for a toy, at 6 spins", |fixture| toy_scramble(fixture, "--metric spin -d 6")),
        row("`scramble hash --words`, one for a toy, at 20 steps", |fixture| toy_scramble(fixture, "-d 20")),
        batch("`judge grid`, # boards", 1_000_000, judge_grid),
        batch("`judge grid`, # boards", 3_000_000, judge_grid_beside_wc),
        batch("`solve grid`, # boards", 1_000_000, |fixture, n| from_file(fixture, "solve grid", "grid", n, Set::Shipped)),
        batch("`judge hash`, # cases", 100_000, |fixture, n| from_file(fixture, "judge hash", JUDGE_CASES, n, Set::Shipped)),
        batch("`judge hash`, # cases, depth-8 maps only", 100_000, |fixture, n| from_file(fixture, "judge hash", JUDGE_CASES, n, Set::Depth8)),
        batch("`judge hash`, # cases, depth-8 maps only", 300, judge_hash),
        batch("`solve hash`, # positions", 1_000, |fixture, n| solve_hash(fixture, n, Metric::Step)),
        batch("`solve hash`, # positions in spins", 1_000, |fixture, n| solve_hash(fixture, n, Metric::Spin)),
        batch("`solve hash`, # positions in spins, to `any`", 1_000, |fixture, n| from_file(fixture, "solve hash --metric spin --to any", "hash", n, Set::Shipped)),
        batch("`solve hash`, # positions in spins, to a random goal", 1_000, |fixture, n| to_random_goal(fixture, "solve hash --metric spin", n)),
        batch("`solve hash`, # positions", 10_000, |fixture, n| from_file(fixture, "solve hash", "hash", n, Set::Shipped)),
        batch("`solve hash`, # positions in spins", 10_000, |fixture, n| from_file(fixture, "solve hash --metric spin", "hash", n, Set::Shipped)),
        batch("`solve hash`, # positions, to a random goal", 10_000, |fixture, n| to_random_goal(fixture, "solve hash", n).map(slow)),
        batch("`solve hash`, # positions, to `any`", 10_000, |fixture, n| from_file(fixture, "solve hash --to any", "hash", n, Set::Shipped).map(slow)),
        batch("`solve hash`, # positions, complete table", 300_000, |fixture, n| from_file(fixture, "solve hash", "hash", n, Set::Complete)),
        batch("`solve hash --next --json`, # positions", 3_000, |fixture, n| next_moves(fixture, n, Set::Shipped)),
        batch("`solve hash --next --json`, # positions, complete table", 100_000, |fixture, n| next_moves(fixture, n, Set::Complete)),
        batch("`solve grid --all`, # boards, 64 threads", 10_000, |fixture, n| many_threads(fixture, "solve grid --all", "grid", n)),
        batch("`judge grid`, # boards, 64 threads", 1_000_000, |fixture, n| many_threads(fixture, "judge grid", "grid", n)),
        batch("`solve hash --all`, # positions, 64 threads", 1_000, |fixture, n| many_threads(fixture, "solve hash --all", "hash", n)),
        batch("`apply grid`, # boards, 64 threads", 5_000, |fixture, n| many_threads(fixture, "apply grid --moves D0 --file -", "grid", n)),
        batch("`check grid`, # right lines, two threads", 1_000_000, |fixture, n| check_right(fixture, "grid", "grid", n)),
        batch("`check hash`, # right lines, two threads", 100_000, |fixture, n| check_right(fixture, "hash", JUDGE_CASES, n)),
        batch("`check grid`, # wrong lines", 1_000_000, |fixture, n| check_wrong(fixture, "grid", "grid", n)),
        batch("`check hash`, # wrong lines", 1_000_000, |fixture, n| check_wrong(fixture, "hash", JUDGE_CASES, n)),
        batch("`scramble hash`, # at distance 25", 100, scramble_far),
        batch("`scramble hash --tests`, # cases", 16_000, test_cases),
        row("`stress grid`, on a program that answers at once", stress_grid),
        row("`gen-tables`", |fixture| gen_tables(fixture, "gen-tables")),
        row("`gen-tables --complete`", |fixture| gen_tables(fixture, "gen-tables --complete")),
        row("`census hash`", |fixture| task(fixture, |xtask| xtask.args(["census", "hash"]))),
    ]
}

/// A process for each of `runs`, which are its arguments and its input.
fn singles(fixture: &Fixture<'_>, runs: &[(String, PathBuf)], rounds: usize) -> Result<Work> {
    let mut ours = Vec::new();
    let mut previous = Vec::new();
    for (words, input) in runs {
        ours.push(fixture.minmoves(words, Set::Shipped)?.reading(input));
        previous
            .extend(fixture.previous(words, Set::Shipped)?.map(|process| process.reading(input)));
    }
    let baseline = Some(Baseline::unit("empty program", fixture.empty()?));
    Ok(Work { ours, previous, baseline, rounds, is_threaded: false })
}

fn single(fixture: &Fixture<'_>, words: &str, scramble: &str) -> Result<Work> {
    let run = |(number, case): (usize, String)| {
        Ok((words.to_owned(), fixture.judge_file(&format!("single-{number}"), &[case])?))
    };
    let cases = fixture.scramble(scramble, SINGLE_POSITIONS)?.into_iter();
    singles(fixture, &cases.enumerate().map(run).collect::<Result<Vec<_>>>()?, SINGLE_ROUNDS)
}

fn random_goals(fixture: &Fixture<'_>) -> Result<Work> {
    let run = |(number, pair): (usize, &[String])| {
        let goal = Colouring::from(pair[1].parse::<Position>()?);
        Ok((
            format!("solve hash --to {goal}"),
            fixture.judge_file(&format!("single-{number}"), &pair[..1])?,
        ))
    };
    let cases = fixture.scramble("hash", 2 * SINGLE_POSITIONS)?;
    singles(
        fixture,
        &cases.chunks(2).enumerate().map(run).collect::<Result<Vec<_>>>()?,
        SINGLE_ROUNDS,
    )
}

fn slowest_goal(fixture: &Fixture<'_>) -> Result<Work> {
    singles(fixture, &[(SLOWEST_GOAL.into(), fixture.file("nothing", "")?)], 51)
}

fn toy_scramble(fixture: &Fixture<'_>, options: &str) -> Result<Work> {
    let nothing = fixture.file("nothing", "")?;
    let run = |seed| {
        (format!("scramble hash --to {TOY} --words {options} --seed {seed}"), nothing.clone())
    };
    singles(fixture, &Vec::from_iter((0..SINGLE_POSITIONS).map(run)), SINGLE_ROUNDS)
}

/// Our own side of a batch, which must print what the previous release does.
fn batch(fixture: &Fixture<'_>, words: &str, input: &Path, tables: Set) -> Result<Work> {
    let ours = fixture.minmoves(words, tables)?.reading(input);
    let previous = fixture.previous(words, tables)?.map(|process| process.reading(input));
    if let Some(previous) = &previous {
        ensure!(ours.output()? == previous.output()?, "the previous release prints otherwise");
    }
    let previous = Vec::from_iter(previous);
    Ok(Work { ours: vec![ours], previous, baseline: None, rounds: BATCH_ROUNDS, is_threaded: true })
}

fn from_file(
    fixture: &Fixture<'_>,
    words: &str,
    scramble: &str,
    count: usize,
    tables: Set,
) -> Result<Work> {
    batch(
        fixture,
        words,
        &fixture.judge_file("cases", &fixture.scramble(scramble, count)?)?,
        tables,
    )
}

fn judge_grid(fixture: &Fixture<'_>, count: usize) -> Result<Work> {
    let mut work = from_file(fixture, "judge grid", "grid", count, Set::Shipped)?;
    if let Some(program) = &fixture.args.hdu3278 {
        let theirs = fixture.program("hdu3278", program)?.reading(&fixture.path("cases"));
        ensure!(work.ours[0].output()? == theirs.output()?, "the baseline's answers differ");
        work.baseline = Some(Baseline::rival("C++ grid", theirs));
    }
    Ok(work)
}

fn judge_grid_beside_wc(fixture: &Fixture<'_>, count: usize) -> Result<Work> {
    let work = from_file(fixture, "judge grid", "grid", count, Set::Shipped)?;
    let path = env::var_os("PATH").unwrap_or_default();
    let wc = env::split_paths(&path).map(|dir| dir.join("wc")).find(|file| file.is_file());
    let wc = fixture.program("wc", &wc.context("cannot find wc")?)?;
    let wc = wc.args(["-l"]).reading(&fixture.path("cases"));
    Ok(Work { baseline: Some(Baseline::unit("`wc -l`", wc)), ..work })
}

fn judge_hash(fixture: &Fixture<'_>, count: usize) -> Result<Work> {
    let mut work = from_file(fixture, "judge hash", JUDGE_CASES, count, Set::Depth8)?;
    if let Some(program) = &fixture.args.uva704 {
        let theirs = fixture.program("uva704", program)?.reading(&fixture.path("cases"));
        ensure!(work.ours[0].output()? == theirs.output()?, "the baseline's answers differ");
        work.baseline = Some(Baseline::rival("C++ hash", theirs));
        work.rounds = SLOW_ROUNDS;
    }
    Ok(work)
}

fn solve_hash(fixture: &Fixture<'_>, count: usize, metric: Metric) -> Result<Work> {
    let words = if metric == Metric::Spin { "solve hash --metric spin" } else { "solve hash" };
    let cases = fixture.scramble("hash", count)?;
    let input = fixture.judge_file("cases", &cases)?;
    let mut work = batch(fixture, words, &input, Set::Shipped)?;
    let Some(program) = &fixture.args.twsearch else { return Ok(work) };
    let puzzle = match &fixture.args.twsearch_puzzle {
        Some(file) => file.clone(),
        None => fixture.file("hash.tws", &twsearch::puzzle())?,
    };
    let scrambles = fixture.file("cases.scr", &twsearch::scrambles(&cases)?)?;
    let program = fixture.program("twsearch", program)?;
    let theirs = twsearch::process(program, metric, &puzzle, &fixture.path(""), &scrambles);
    let ours = work.ours[0].output()?;
    let lengths = ours.lines().filter_map(|line| line.split(' ').next());
    ensure!(lengths.eq(twsearch::lengths(&theirs.output()?)), "twsearch's lengths differ");
    work.baseline = Some(Baseline::rival("twsearch", theirs));
    Ok(work)
}

fn to_random_goal(fixture: &Fixture<'_>, words: &str, count: usize) -> Result<Work> {
    // The position after the last of the batch.
    let goal = fixture.scramble("hash", count + 1)?[count].parse::<Position>()?;
    let words = format!("{words} --to {}", Colouring::from(goal));
    from_file(fixture, &words, "hash", count, Set::Shipped)
}

fn slow(work: Work) -> Work {
    Work { rounds: SLOW_ROUNDS, ..work }
}

fn many_threads(fixture: &Fixture<'_>, words: &str, scramble: &str, count: usize) -> Result<Work> {
    let work = from_file(fixture, words, scramble, count, Set::Shipped)?;
    let on_many = |process: &Process| process.clone().args(["--threads", "64"]);
    Ok(Work {
        ours: work.ours.iter().map(on_many).collect(),
        previous: work.previous.iter().map(on_many).collect(),
        baseline: Some(Baseline::unit("one thread", work.ours[0].on_one_thread())),
        is_threaded: false,
        ..work
    })
}

fn next_moves(fixture: &Fixture<'_>, count: usize, tables: Set) -> Result<Work> {
    let work = from_file(fixture, "solve hash --next --json", "hash", count, tables)?;
    let plain = fixture.minmoves("solve hash", tables)?.reading(&fixture.path("cases"));
    Ok(Work { baseline: Some(Baseline::unit("a plain solve", plain.on_one_thread())), ..work })
}

fn check_right(fixture: &Fixture<'_>, puzzle: &str, scramble: &str, count: usize) -> Result<Work> {
    let input = fixture.judge_file("cases", &fixture.scramble(scramble, count)?)?;
    let judge =
        fixture.minmoves(&format!("judge {puzzle} --threads 2"), Set::Shipped)?.args([&input]);
    let right = fixture.file("right", &judge.output()?)?;
    let words = format!("check {puzzle} --threads 2");
    let on_files = |check: Process| check.args([&input, &right]);
    Ok(Work {
        ours: vec![on_files(fixture.minmoves(&words, Set::Shipped)?)],
        previous: Vec::from_iter(fixture.previous(&words, Set::Shipped)?.map(on_files)),
        baseline: Some(Baseline::unit("`judge`", judge)),
        rounds: BATCH_ROUNDS,
        is_threaded: false,
    })
}

/// Every wrong line is in the judge's form: the right one with a digit added, or a lone move.
fn check_wrong(fixture: &Fixture<'_>, puzzle: &str, scramble: &str, count: usize) -> Result<Work> {
    let input = fixture.judge_file("cases", &fixture.scramble(scramble, count)?)?;
    let judge = fixture.minmoves(&format!("judge {puzzle}"), Set::Shipped)?;
    let right = judge.reading(&input).output()?;
    let spoil = |line: &str| match line.ends_with(|c: char| c.is_ascii_digit()) {
        true => format!("{line}1\n"),
        false => "1\n".to_owned(),
    };
    let wrong = fixture.file("wrong", &String::from_iter(right.lines().map(spoil)))?;
    let words = format!("check {puzzle}");
    let check = fixture.minmoves(&words, Set::Shipped)?;
    let on_wrong = |check: Process| check.args([&input, &wrong]).ending_with(WRONG_ANSWER);
    Ok(Work {
        ours: vec![on_wrong(check)],
        previous: Vec::from_iter(fixture.previous(&words, Set::Shipped)?.map(on_wrong)),
        baseline: None,
        rounds: SLOW_ROUNDS,
        is_threaded: true,
    })
}

fn scramble_far(fixture: &Fixture<'_>, count: usize) -> Result<Work> {
    let words = format!("scramble hash --distance 25 -n {count} --seed 704");
    batch(fixture, &words, &fixture.file("nothing", "")?, Set::Shipped).map(slow)
}

/// Releases may draw other test cases from the same seed, so their output is not compared.
fn test_cases(fixture: &Fixture<'_>, count: usize) -> Result<Work> {
    let words = format!("scramble hash --tests -n {count} --seed 704");
    Ok(Work {
        ours: vec![fixture.minmoves(&words, Set::Shipped)?],
        previous: Vec::from_iter(fixture.previous(&words, Set::Shipped)?),
        baseline: None,
        rounds: BATCH_ROUNDS,
        is_threaded: true,
    })
}

/// Both releases test the same program, which is our own `judge`.
fn stress_grid(fixture: &Fixture<'_>) -> Result<Work> {
    let words = "stress grid --seed 704";
    let on_judge =
        |stress: Process| stress.args(["--"]).args([fixture.binary()]).args(["judge", "grid"]);
    Ok(Work {
        ours: vec![on_judge(fixture.minmoves(words, Set::Shipped)?)],
        previous: Vec::from_iter(fixture.previous(words, Set::Shipped)?.map(on_judge)),
        baseline: None,
        rounds: SLOW_ROUNDS,
        is_threaded: false,
    })
}

fn gen_tables(fixture: &Fixture<'_>, words: &str) -> Result<Work> {
    let out = fixture.path("generated");
    task(fixture, |xtask| xtask.args(words.split(' ')).args([Path::new("--out"), &out]))
}

/// `with_args` tells an xtask what to do.
fn task(fixture: &Fixture<'_>, with_args: impl Fn(Process) -> Process) -> Result<Work> {
    let input = fixture.judge_file("board", &fixture.scramble("grid", 1)?)?;
    let mut baseline = None;
    if let Some(program) = &fixture.args.hdu3278 {
        let one_run = fixture.program("hdu3278", program)?.reading(&input);
        baseline = Some(Baseline::unit("C++ grid on one board", one_run));
    }
    Ok(Work {
        ours: vec![with_args(fixture.xtask()?)],
        previous: Vec::from_iter(fixture.previous_xtask()?.map(with_args)),
        baseline,
        rounds: SLOW_ROUNDS,
        is_threaded: true,
    })
}
