//! Each solver in memory, and the other work that is done on single grids.
#![allow(missing_docs, reason = "criterion's macros make public items")]

use std::{fs, hint::black_box};

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use sudolane::{
    Grid, InstructionSet, Limits, Outcome, SolverKind,
    generate::{Generator, Options},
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

fn minimal_puzzles(criterion: &mut Criterion) {
    const COUNT: u64 = 500;
    let mut generator = Generator::new(&Options::new(1)).expect("the default options are sound");
    let mut generate = || {
        let mut made = Vec::new();
        generator.fill(0..COUNT, &mut made, || false).expect("minimal puzzles are never rare");
        made
    };
    let puzzles: Vec<Grid> = generate().iter().map(|each| *each.puzzle()).collect();

    let mut group = criterion.benchmark_group("minimal");
    group.throughput(Throughput::Elements(COUNT)).sample_size(20);
    group.bench_function("generate", |bencher| bencher.iter(&mut generate));
    group.bench_function("rate", |bencher| {
        bencher.iter(|| puzzles.iter().for_each(|puzzle| _ = black_box(sudolane::rate::rate(puzzle))));
    });
    group.bench_function("canon", |bencher| {
        bencher.iter(|| puzzles.iter().for_each(|puzzle| _ = black_box(puzzle.canonical())));
    });
}

criterion_group!(benches, solvers, minimal_puzzles);
criterion_main!(benches);
