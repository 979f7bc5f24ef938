use std::ops::Bound;

use super::{
    Verdict,
    flags::{Running, Writing},
};
use crate::{
    commands::{Generate, Run},
    error::{Error, Result},
    generate::{Options, Pattern},
    grid::{Size, Symbols},
    rate::{Rating, Technique},
};

const AFTER_HELP: &str = "\
Every puzzle has exactly one solution. Puzzle I depends only on the seed, I and the options above.
Ranges include both ends; A.., ..B and a single value work too.

Examples:
  sudolane generate -n 1000000 --seed 1 -o train.csv.zst
  sudolane generate -n 1000 --start 5000 --seed 1
  sudolane generate --clues 28..32 --symmetry rotate180 --format pretty
  sudolane generate -n 100 --rating 4.2..6.2 --select puzzle,rating,technique
  sudolane generate -n 10 --min-effort 50
  sudolane generate -n 10 --technique x-wing
  sudolane generate -n 100 --size 16 --clues 110";

const SELECT_HELP: &str =
    "Choose and order the columns: puzzle, solution and clues; index, rating, technique and effort are offered too";

type Span<T> = (Bound<T>, Bound<T>);

/// Make puzzles that have exactly one solution
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP, mut_arg("select", |select| select.help(SELECT_HELP)))]
#[command(mut_arg("size", |size| size.help("The rows of a grid: 4, 6, 8, 9, 10, 12, 14, 15 or 16 [default: 9]")))]
pub(super) struct Args {
    /// How many puzzles to make
    #[arg(short = 'n', long, value_name = "N", default_value_t = 1)]
    count: u64,

    /// The seed of the sequence [default: chosen at random, and printed]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,

    /// The index of the first puzzle, from 0
    #[arg(long, value_name = "I", default_value_t = 0)]
    start: u64,

    #[command(flatten)]
    size: Size,

    /// The characters for digits: 1-9A-G, 0-F or A-P [default: 1-9A-G]
    #[arg(long, value_name = "SET")]
    symbols: Option<Symbols>,

    /// The number of clues, at 9x9 within 17..80 [default: as many as a minimal puzzle has]
    #[arg(long, value_name = "A..B", value_parser = parse_clues)]
    clues: Option<Span<usize>>,

    /// The layout of the clues: none, rotate180, rotate90, mirror, flip, diagonal, antidiagonal, both-mirrors,
    /// both-diagonals or dihedral
    #[arg(long, value_name = "NAME", default_value_t)]
    symmetry: Pattern,

    /// The difficulty for a person, as rate gives it: 1.0 to 7.4, 7.5+, or a band of the full scale such as 8.5..9.0
    #[arg(long, value_name = "A..B", value_parser = parse_ratings)]
    rating: Option<Span<Rating>>,

    /// The technique of the hardest step, as rate names it, such as x-wing
    #[arg(long, value_name = "NAME")]
    technique: Option<Technique>,

    /// The difficulty for a search, as rate gives it; at 9x9, 50 is very hard
    #[arg(long, value_name = "A..B", value_parser = parse_efforts, conflicts_with = "min_effort")]
    effort: Option<Span<u64>>,

    /// The same as --effort E..
    #[arg(long, value_name = "E", default_value_t = 0, hide_default_value = true)]
    min_effort: u64,

    /// Try this many times as long for a rare puzzle before giving up; it changes no puzzle
    #[arg(long, value_name = "X", default_value_t = 1.0)]
    patience: f64,

    #[command(flatten)]
    writing: Writing,
    #[command(flatten)]
    running: Running,
}

impl Args {
    pub fn run(self) -> Result<Verdict> {
        let past_the_end = || Error::usage(format_args!("--start and -n add up to more than {}", u64::MAX));
        let end = self.start.checked_add(self.count).ok_or_else(past_the_end)?;
        let run = self.writing.apply(Run::new([], self.writing.output()).symbols(self.symbols));
        let seed = run.seed_or_fresh(self.seed)?;
        let mut options = Options::new(seed).pattern(self.symmetry).min_effort(self.min_effort).patience(self.patience);
        options = self.clues.into_iter().fold(options, Options::clues);
        options = self.rating.into_iter().fold(options, Options::rating);
        options = self.technique.into_iter().fold(options, Options::technique);
        options = self.effort.into_iter().fold(options, Options::effort);
        options = self.size.shape()?.into_iter().fold(options, Options::shape);
        options.validate()?;
        if self.seed.is_none() {
            // Even a quiet run says this, and first: nothing else could bring its puzzles back.
            super::tell(format_args!("seed: {seed}"));
        }
        let generate = Generate { options, indices: self.start..end };
        self.running.run(run, &|run| generate.run(run))
    }
}

fn parse_clues(text: &str) -> Result<Span<usize>, String> {
    let hint = "Give a number such as 30, or a range such as 25..35.";
    parse_span(text, |end| end.parse().map_err(|_| format!("{end:?} is not a number of clues. {hint}")))
}

fn parse_efforts(text: &str) -> Result<Span<u64>, String> {
    let hint = "Give a number such as 0, or a range such as 5..20.";
    parse_span(text, |end| end.parse().map_err(|_| format!("{end:?} is not an effort. {hint}")))
}

fn parse_ratings(text: &str) -> Result<Span<Rating>, String> {
    let text = if text == "7.5.." { "7.5+" } else { text };
    parse_span(text, |end| end.parse().map_err(|error| format!("{error} A range is written 2.6..4.4.")))
}

fn parse_span<T>(text: &str, parse: impl Fn(&str) -> Result<T, String>) -> Result<Span<T>, String> {
    let bound = |end: &str| parse(end.trim()).map(Bound::Included);
    let optional_bound = |end: &str| if end.is_empty() { Ok(Bound::Unbounded) } else { bound(end) };
    match text.split_once("..") {
        Some((low, high)) => Ok((optional_bound(low)?, optional_bound(high)?)),
        None => Ok((bound(text)?, bound(text)?)),
    }
}
