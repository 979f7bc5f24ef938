//! Tracing hard puzzles to JSON Lines, beside rating them.
#![allow(missing_docs, reason = "criterion's macros make public items")]

use std::{io::Cursor, sync::Arc};

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use sudolane::{
    Format, Input, Output, Run, Status,
    commands::{Rate, Trace},
};

const ROWS: u64 = 5_000;

fn trace(criterion: &mut Criterion) {
    let puzzles = include_str!("../data/hard.txt").lines().cycle().take(ROWS as usize);
    let text: Arc<[u8]> = puzzles.flat_map(|line| [line, "\n"]).collect::<String>().into_bytes().into();
    let run = || Run::new([Input::reader("puzzles", Cursor::new(Arc::clone(&text)))], Output::discard()).threads(1);
    let mut group = criterion.benchmark_group("hard");
    group.throughput(Throughput::Elements(ROWS)).sample_size(10);
    group.bench_function("rate", |bencher| {
        bencher.iter(|| assert_eq!(Rate::default().run(run()).expect("the text is sound").count(Status::Unique), ROWS));
    });
    group.bench_function("trace to jsonl", |bencher| {
        let trace = || Trace::default().run(run().format(Format::Jsonl)).expect("the text is sound");
        bencher.iter(|| assert_eq!(trace().count(Status::Unique), ROWS));
    });
}

criterion_group!(benches, trace);
criterion_main!(benches);
