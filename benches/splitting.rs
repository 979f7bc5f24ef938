//! What it costs to keep solutions apart, beside keeping only puzzles apart, with one worker.
#![allow(missing_docs, reason = "criterion's macros make public items")]

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use sudolane::{
    Input, Output, Run,
    commands::{Check, Export, Generate, Layout, Same},
    generate::Options,
};

const ROWS: u64 = 100_000;

fn splitting(criterion: &mut Criterion) {
    let folder = tempfile::tempdir().expect("there is a temporary folder");
    let [train, test] = [1, 2].map(|seed| {
        let path = folder.path().join(format!("{seed}.csv"));
        let mut generate = Generate::default();
        (generate.options, generate.count) = (Options::new(seed).clues(34..=34), ROWS);
        generate.run(Run::new([], Output::path(&path))).expect("such puzzles are common");
        Input::path(path)
    });
    let mut group = criterion.benchmark_group("splitting");
    group.throughput(Throughput::Elements(ROWS)).sample_size(10);
    for (name, same) in [("by default", None), ("by class", Some(Same::Class))] {
        for layout in [Layout::Parquet, Layout::Npy] {
            let mut export = Export::default();
            (export.layout, export.same) = (layout, same);
            group.bench_function(format!("export {layout:?} {name}"), |bencher| {
                bencher.iter(|| {
                    let run = Run::new([train.clone()], Output::path(folder.path().join("export"))).threads(1);
                    let summary = export.run(run).expect("the table is sound");
                    assert_eq!(summary.count_of("train") + summary.count_of("test"), ROWS);
                });
            });
        }
        let mut check = Check::default();
        (check.against, check.same) = (vec![train.clone()], same);
        group.bench_function(format!("check {name}"), |bencher| {
            bencher.iter(|| {
                let audit = check.run(Run::new([test.clone()], Output::discard()).threads(1));
                assert_eq!(audit.expect("the table is sound").summary().puzzles(), ROWS);
            });
        });
    }
}

criterion_group!(benches, splitting);
criterion_main!(benches);
