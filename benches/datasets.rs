//! `sample` beside `solve`, and `describe` beside `rate`, on a table in memory with one worker.
#![allow(missing_docs, reason = "criterion's macros make public items")]

use std::{io::Cursor, sync::Arc};

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use sudolane::{
    Error, Format, Input, Output, Run, Summary,
    commands::{Describe, Rate, Sample, Solve},
};

type Command = fn(Run<'_>) -> Result<Summary, Error>;

fn compare(criterion: &mut Criterion, name: &str, puzzles: &str, rows: usize, commands: &[(&str, Command)]) {
    let row = |puzzle: &str| {
        let outcome = sudolane::solve(&puzzle.parse().expect("the samples are puzzles"));
        format!("{puzzle},{}\n", outcome.solution().expect("the samples are sound"))
    };
    let distinct: Vec<String> = puzzles.lines().map(row).collect();
    let table = distinct.iter().cycle().take(rows).fold("quizzes,solutions\n".to_owned(), |table, row| table + row);
    let table: Arc<[u8]> = table.into_bytes().into();
    let mut group = criterion.benchmark_group(name);
    group.throughput(Throughput::Elements(rows as u64)).sample_size(10);
    for (name, command) in commands {
        group.bench_function(*name, |bencher| {
            bencher.iter(|| {
                let run = Run::new([Input::reader("table", Cursor::new(Arc::clone(&table)))], Output::discard());
                assert_eq!(command(run.threads(1)).expect("the table is sound").puzzles(), rows as u64);
            });
        });
    }
}

fn sample(rows: Option<u64>, shuffle: bool) -> Sample {
    let mut sample = Sample::default();
    (sample.rows, sample.shuffle, sample.seed) = (rows, shuffle, Some(0));
    sample
}

fn datasets(criterion: &mut Criterion) {
    let sampling: [(&str, Command); 3] = [
        ("solve", |run| Solve::default().run(run)),
        ("sample 1000", |run| sample(Some(1000), false).run(run)),
        ("shuffle", |run| sample(None, true).run(run)),
    ];
    compare(criterion, "sample", include_str!("../data/easy.txt"), 1_000_000, &sampling);
    let describing: [(&str, Command); 2] = [
        ("rate", |run| Rate::default().run(run.format(Format::Csv))),
        ("describe", |run| Ok(Describe::default().run(run)?.summary().clone())),
    ];
    compare(criterion, "describe", include_str!("../data/easy.txt"), 50_000, &describing);
}

criterion_group!(benches, datasets);
criterion_main!(benches);
