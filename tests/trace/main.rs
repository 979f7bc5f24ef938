//! Traces, replayed by independent code.

#[cfg(feature = "cli")]
mod command;
#[path = "../common/mod.rs"]
mod common;
mod replay;

use replay::{Board, replay};
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use sudolane::{
    ErrorKind, Grid, Grids, Shape, Status, Workers,
    trace::{Event, Logic, Options, Trace, trace},
};

fn traces(puzzles: &Grids, options: &Options) -> Vec<Trace> {
    trace(puzzles, options, Workers::default()).unwrap()
}

fn options(logic: Logic, seed: Option<u64>, max_steps: u64) -> Options {
    let mut options = Options::default();
    (options.logic, options.seed, options.max_steps) = (logic, seed, max_steps);
    options
}

const UNCUT: u64 = 1_000_000;

fn bundled(text: &str, count: usize) -> Grids {
    text.lines().take(count).map(|line| line[..81].parse::<Grid>().unwrap()).collect()
}

fn hard() -> Grids {
    bundled(include_str!("../../data/hard.txt"), 8)
}

fn extreme() -> Grids {
    bundled(include_str!("../../data/extreme.txt"), 4)
}

/// A patterned solution with about half of its cells blank, so that it may have several.
fn patterned(shape: Shape, salt: usize) -> Grids {
    let (side, height, width) = (shape.side(), shape.box_rows(), shape.box_columns());
    let digit = |cell: usize| (cell / side % height * width + cell / side / height + cell % side) % side + 1;
    let cells =
        (0..shape.cells()).map(|cell| if (cell * cell / 3 + salt * cell) % 7 < 3 { 0 } else { digit(cell) as u8 });
    Grids::from_cells(shape, cells.collect()).unwrap()
}

fn assert_follow_the_definition(puzzles: &Grids, logic: Logic, seed: Option<u64>) -> Vec<Trace> {
    let traces = traces(puzzles, &options(logic, seed, if puzzles.shape().side() > 9 { 120 } else { 500 }));
    for (puzzle, trace) in puzzles.iter().zip(&traces) {
        let solved =
            (logic == Logic::All).then(|| sudolane::solve(&Grid::from_digits(puzzle.try_into().unwrap()).unwrap()));
        let truth = solved.as_ref().map(|solved| &solved.solution().unwrap().digits()[..]);
        let last =
            replay(Board::new(puzzles.shape(), puzzle), &trace.to_json(), logic != Logic::None, seed.is_some(), truth);
        assert_eq!(trace.solution(), Some(&last.digits[..]).filter(|digits| !digits.contains(&0)));
        assert_eq!(trace.solution().is_some(), trace.status().has_solution());
    }
    traces
}

fn count(traces: &[Trace], kind: &str) -> usize {
    traces.iter().flat_map(Trace::events).filter(|event| Event::KINDS[event.kind()] == kind).count()
}

#[test]
fn hard_puzzles_follow_the_definition_with_wrong_turns() {
    // Arto Inkala's puzzle of 2012 is beyond the techniques.
    let mut puzzles = extreme();
    puzzles.extend(["8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4.."
        .parse::<sudolane::AnyGrid>()
        .unwrap()]);
    for (logic, seed) in [(Logic::Singles, None), (Logic::Singles, Some(1)), (Logic::All, None)] {
        let traces = assert_follow_the_definition(&puzzles, logic, seed);
        assert!(count(&traces, "backtrack") > 0);
        assert!(traces.iter().any(|trace| trace.status() == Status::Unique));
    }
}

#[test]
fn every_shape_follows_the_definition() {
    for (shape, salt) in Shape::all().zip(0..) {
        for logic in [Logic::None, Logic::Singles] {
            assert_follow_the_definition(&patterned(shape, salt), logic, (salt % 2 == 0).then_some(salt as u64));
        }
    }
}

#[test]
fn techniques_spare_guesses_and_no_logic_places_nothing() {
    assert_eq!(count(&assert_follow_the_definition(&hard(), Logic::All, None), "guess"), 0);
    let mut full = options(Logic::All, None, UNCUT);
    full.full = true;
    assert_eq!(count(&traces(&extreme(), &full), "guess"), 0);
    assert_eq!(count(&traces(&hard(), &options(Logic::None, None, UNCUT)), "place"), 0);
}

#[test]
fn a_puzzle_with_no_solution_ends_in_a_conflict() {
    let mut cells = hard()[0].to_vec();
    let first = traces(&hard(), &Options::default()).remove(0);
    let wrong =
        first.events().iter().find(|event| matches!(event, Event::Guess { .. })).unwrap().cell().unwrap() as usize;
    let spoil = |digit| {
        cells[wrong] = digit;
        Grid::from_digits(cells[..].try_into().unwrap()).unwrap()
    };
    let (clashing, quiet): (Vec<_>, Vec<_>) = (1..=9).map(spoil).partition(|grid| grid.clash().is_some());
    let quiet = assert_follow_the_definition(&quiet.into_iter().collect(), Logic::Singles, None);
    assert_eq!(quiet.iter().filter(|trace| trace.status() != Status::Unsolvable).count(), 1);
    for trace in traces(&clashing.into_iter().collect(), &Options::default()) {
        assert_eq!((trace.status(), trace.events().len()), (Status::Unsolvable, 1));
        assert!(trace.to_string().starts_with("conflict: "));
    }
}

#[test]
fn a_bound_cuts_a_trace_and_changes_nothing_before() {
    let whole = &traces(&extreme(), &Options::default())[0];
    for steps in [0, 1, 40, whole.events().len() - 1] {
        let cut = &traces(&extreme(), &options(Logic::Singles, None, steps as u64))[0];
        assert_eq!((cut.events(), cut.status(), cut.solution()), (&whole.events()[..steps], Status::Undecided, None));
    }
    assert_eq!(&traces(&extreme(), &options(Logic::Singles, None, whole.events().len() as u64))[0], whole);
}

#[test]
fn a_seeded_trace_depends_on_its_seed_and_puzzle_alone() {
    let (puzzles, seeded) = (hard(), |seed| options(Logic::Singles, Some(seed), UNCUT));
    let alone = Grids::from_cells(Shape::CLASSIC, puzzles[5].to_vec()).unwrap();
    assert_eq!(traces(&puzzles, &seeded(1))[5], traces(&alone, &seeded(1))[0]);
    assert_ne!(traces(&alone, &seeded(2))[0], traces(&alone, &seeded(1))[0]);
}

#[test]
fn a_long_search_can_be_cancelled() {
    let (asked, options) = (AtomicU32::new(0), options(Logic::None, None, UNCUT));
    let puzzle = "..............3.85..1.2.......5.7.....4...1...9.......5......73..2.1........4...9";
    let cancelled = || asked.fetch_add(1, Relaxed) > 2;
    let stopped = trace(&bundled(puzzle, 1), &options, cancelled);
    assert_eq!(stopped.unwrap_err().kind(), ErrorKind::Interrupted);
}
