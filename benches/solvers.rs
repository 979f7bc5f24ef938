//! Each solver in memory, and the other work that is done on single grids.
#![allow(missing_docs, reason = "criterion's macros make public items")]

use std::{fs, hint::black_box};

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use sudolane::{
    Grid, InstructionSet, Lanes, Limits, Outcome, Solver, SolverKind, Workers,
    generate::{Options, Puzzle, generate},
};

fn load(name: &str) -> Vec<Grid> {
    let text = fs::read_to_string(format!("{}/data/{name}.txt", env!("CARGO_MANIFEST_DIR"))).expect("a sample file");
    text.lines().map(|line| line.parse().expect("a puzzle")).collect()
}

fn solvers(criterion: &mut Criterion) {
    for name in ["easy", "medium", "hard", "extreme"] {
        let puzzles = load(name);
        let mut outcomes = vec![Outcome::default(); puzzles.len()];
        let mut group = criterion.benchmark_group(name);
        group.throughput(Throughput::Elements(puzzles.len() as u64)).sample_size(20);
        // The textbook solvers take too long on the other files, or cannot finish them.
        let count = if name == "easy" { 4 } else { 2 };
        for kind in &[SolverKind::Lanes, SolverKind::Bitmask, SolverKind::Naive, SolverKind::Singles][..count] {
            let mut solver = kind.build(InstructionSet::default());
            group.bench_function(kind.name(), |bencher| {
                bencher.iter(|| solver.solve_batch(black_box(&puzzles), Limits::default(), &mut outcomes));
            });
        }
        group.bench_function("one at a time", |bencher| {
            bencher.iter(|| puzzles.iter().for_each(|puzzle| _ = black_box(sudolane::solve(puzzle))));
        });
    }
}

fn instruction_sets(criterion: &mut Criterion) {
    let puzzles = load("extreme");
    let mut outcomes = vec![Outcome::default(); puzzles.len()];
    let mut group = criterion.benchmark_group("extreme by instruction set");
    group.throughput(Throughput::Elements(puzzles.len() as u64)).sample_size(20);
    for simd in InstructionSet::available() {
        let mut lanes = Lanes::new(simd);
        group.bench_function(simd.name(), |bencher| {
            bencher.iter(|| lanes.solve_batch(black_box(&puzzles), Limits::default(), &mut outcomes));
        });
    }
}

fn solution(puzzle: &Grid) -> Grid {
    *sudolane::solve(puzzle).solution().expect("the samples have solutions")
}

/// The solutions of all the grids together, with each grid's counted up to the limit.
fn count(lanes: &mut Lanes, grids: &[Grid], limit: u64) -> u64 {
    let mut counts = Vec::new();
    lanes.count_all(grids, limit, None, &mut counts, || false).expect("nothing cancels it");
    counts.into_iter().flatten().sum()
}

/// Blanks scattered cells until the grid has this many solutions. `None` if it then has a hundred times as many.
fn loosen(lanes: &mut Lanes, grid: &Grid, solutions: u64) -> Option<Grid> {
    let (mut digits, mut found) = (*grid.digits(), 0);
    let looser = (0..81).find_map(|step| {
        digits[step * 31 % 81] = 0;
        let looser = Grid::from_digits(digits).expect("blanks are digits");
        found = count(lanes, &[looser], 100 * solutions);
        (found >= solutions).then_some(looser)
    });
    looser.filter(|_| found < 100 * solutions)
}

fn ambiguous(criterion: &mut Criterion) {
    let mut lanes = Lanes::default();
    let puzzles: Vec<_> = load("hard").iter().filter_map(|puzzle| loosen(&mut lanes, &solution(puzzle), 10)).collect();
    let mut outcomes = vec![Outcome::default(); puzzles.len()];
    let mut group = criterion.benchmark_group("ambiguous");
    group.throughput(Throughput::Elements(puzzles.len() as u64)).sample_size(20);
    group.bench_function("lanes", |bencher| {
        bencher.iter(|| lanes.solve_batch(black_box(&puzzles), Limits::default(), &mut outcomes));
    });
    group.bench_function("one at a time", |bencher| {
        bencher.iter(|| puzzles.iter().for_each(|puzzle| _ = black_box(sudolane::solve(puzzle))));
    });
}

/// Solutions a second, on grids that have 10,000 to a million.
fn counting(criterion: &mut Criterion) {
    let mut lanes = Lanes::default();
    let mut group = criterion.benchmark_group("count");
    for name in ["easy", "extreme"] {
        let grids: Vec<_> =
            load(name).iter().filter_map(|puzzle| loosen(&mut lanes, puzzle, 10_000)).take(20).collect();
        group.throughput(Throughput::Elements(count(&mut lanes, &grids, u64::MAX))).sample_size(20);
        group.bench_function(name, |bencher| bencher.iter(|| count(&mut lanes, black_box(&grids), u64::MAX)));
    }
}

fn minimal_puzzles(criterion: &mut Criterion) {
    const COUNT: u64 = 500;
    let make = || {
        let mut made = Vec::new();
        generate(&Options::new(1), 0..COUNT, &mut made, Workers::default().threads(1)).expect("these are never rare");
        made
    };
    let puzzles: Vec<Grid> = make().iter().map(|each: &Puzzle| *each.puzzle()).collect();

    let mut group = criterion.benchmark_group("minimal");
    group.throughput(Throughput::Elements(COUNT)).sample_size(20);
    group.bench_function("generate", |bencher| bencher.iter(make));
    group.bench_function("rate", |bencher| {
        bencher.iter(|| puzzles.iter().for_each(|puzzle| _ = black_box(sudolane::rate::rate(puzzle))));
    });
    group.bench_function("canon", |bencher| {
        bencher.iter(|| puzzles.iter().for_each(|puzzle| _ = black_box(puzzle.canonical())));
    });
}

criterion_group!(benches, solvers, instruction_sets, ambiguous, counting, minimal_puzzles);
criterion_main!(benches);
