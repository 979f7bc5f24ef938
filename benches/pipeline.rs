//! The parser, and the whole pipeline from text in memory to text that is thrown away.
#![allow(missing_docs, reason = "criterion's macros make public items")]

use std::{hint::black_box, io::Cursor, sync::Arc};

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use sudolane::{Format, Grid, Input, Output, Run, Solve};

const EASY: &str = include_str!("../data/easy.txt");
const ROWS: usize = 100_000;

fn parser(criterion: &mut Criterion) {
    let plain: Vec<String> = EASY.lines().map(str::to_owned).collect();
    let spaced = plain.iter().map(|line| line.chars().flat_map(|cell| [cell, ' ']).collect()).collect();
    let mut group = criterion.benchmark_group("parse");
    group.throughput(Throughput::Elements(plain.len() as u64));
    for (name, lines) in [("plain", plain), ("spaced", spaced)] {
        group.bench_function(name, |bencher| {
            bencher.iter(|| lines.iter().for_each(|line| _ = black_box(line.parse::<Grid>())));
        });
    }
}

fn pipeline(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("pipeline");
    group.throughput(Throughput::Elements(ROWS as u64)).sample_size(20);
    for (name, row, format) in [
        ("lines", "@\n", Format::Lines),
        ("csv", "1,@,easy\n", Format::Csv),
        ("quoted csv", "\"1\",\"@\",\"easy\"\n", Format::Csv),
        ("jsonl", "{\"id\":1,\"puzzle\":\"@\"}\n", Format::Jsonl),
    ] {
        let text: String = EASY.lines().cycle().take(ROWS).map(|puzzle| row.replace('@', puzzle)).collect();
        let text: Arc<[u8]> = text.into_bytes().into();
        group.bench_function(name, |bencher| {
            bencher.iter(|| {
                let run = Run::new([Input::reader(name, Cursor::new(Arc::clone(&text)))], Output::discard());
                let summary = Solve::default().run(run.format(format).threads(1));
                assert_eq!(summary.expect("the text is sound").puzzles(), ROWS as u64);
            });
        });
    }
}

criterion_group!(benches, parser, pipeline);
criterion_main!(benches);
