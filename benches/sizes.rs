//! Solving and generating at other sizes than 9x9, with 9x9 beside them, and solving pencilmarks.
//!
//! If `SUDOLANE_CORPORA` names the folder of public puzzles, those are timed too.
#![allow(missing_docs, reason = "criterion's macros make public items")]

use std::{env, fs, path::Path, str::FromStr};

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use sudolane::{
    AnyGrid, Grids, Lanes, Limits, Outcomes, Pencilmarks, Puzzles, Shape, Workers,
    generate::{Options, Packed, generate},
};

fn time_solving(criterion: &mut Criterion, name: &str, puzzles: Puzzles<'_>) {
    let (mut lanes, mut outcomes) = (Lanes::default(), Outcomes::default());
    let mut group = criterion.benchmark_group(name);
    group.throughput(Throughput::Elements(puzzles.len() as u64)).sample_size(10);
    group.bench_function("solve", |bencher| {
        bencher.iter(|| lanes.solve_all(puzzles, Limits::default(), &mut outcomes, || false));
    });
}

fn generated(criterion: &mut Criterion) {
    let minimal = |side| Options::new(1).shape(Shape::with_side(side).expect("a size"));
    for (name, options, count) in [
        ("4x4 minimal", minimal(4), 2048),
        ("6x6 minimal", minimal(6), 2048),
        ("8x8 minimal", minimal(8), 2048),
        ("9x9 minimal", minimal(9), 2048),
        ("12x12 minimal", minimal(12), 256),
        ("16x16 with 110 clues", minimal(16).clues(110..=110), 256),
    ] {
        let make = || {
            let mut made = Packed::default();
            generate(&options, 0..count, &mut made, Workers::default().threads(1)).expect("none of these is rare");
            made.puzzles
        };
        time_solving(criterion, name, (&make()).into());
        let mut group = criterion.benchmark_group(name);
        group.throughput(Throughput::Elements(count)).sample_size(10);
        group.bench_function("generate", |bencher| bencher.iter(make));
    }
}

/// The first field of each line that holds a puzzle.
fn load<T: FromStr>(path: &Path) -> Vec<T> {
    let text = fs::read_to_string(path).expect("a file of puzzles");
    text.lines().filter_map(|line| line.split(',').next()?.parse().ok()).collect()
}

fn public(criterion: &mut Criterion) {
    let Some(folder) = env::var_os("SUDOLANE_CORPORA") else { return };
    let folder = Path::new(&folder);
    for name in
        ["speed/kaggle.csv", "sizes/4x4_d1.csv", "sizes/6x6_solo.csv", "sizes/16x16_vu.txt", "sizes/16x16_minimal.csv"]
    {
        let rows: Vec<AnyGrid> = load(&folder.join(name));
        let mut puzzles = Grids::new(rows[0].shape());
        puzzles.extend(rows);
        time_solving(criterion, name, (&puzzles).into());
    }
    for name in ["pencilmarks/sukaku_91clue.txt", "pencilmarks/sukaku_hard.txt"] {
        time_solving(criterion, name, load::<Pencilmarks>(&folder.join(name)).as_slice().into());
    }
}

criterion_group!(benches, generated, public);
criterion_main!(benches);
