//! Rating on one thread, on the basic scale and on the full one.
#![allow(missing_docs, reason = "criterion's macros make public items")]

use std::{env, fs, path::Path};

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use sudolane::{
    Grid,
    rate::{Scale, rate_all},
};

/// Files of `SUDOLANE_CORPORA/rated`, each with the stride that samples about a second's worth.
const CORPORA: [(&str, usize); 4] = [("berthier", 2), ("berthier_hard", 5), ("clue18", 1), ("eleven", 100)];

fn load(path: &Path, stride: usize) -> Vec<Grid> {
    let text = fs::read_to_string(path).expect("a file of puzzles");
    text.lines().filter_map(|line| line.get(..81)?.parse().ok()).step_by(stride).collect()
}

fn rating(criterion: &mut Criterion) {
    rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread().build_global().expect("the first pool");
    let data = Path::new(env!("CARGO_MANIFEST_DIR")).join("data");
    let mut sets =
        Vec::from(["medium", "hard", "extreme"].map(|name| (name, load(&data.join(format!("{name}.txt")), 1))));
    if let Some(folder) = env::var_os("SUDOLANE_CORPORA") {
        let file = |name| Path::new(&folder).join(format!("rated/{name}.csv"));
        sets.extend(CORPORA.map(|(name, stride)| (name, load(&file(name), stride))));
    }
    for (name, puzzles) in sets {
        let mut group = criterion.benchmark_group(name);
        group.throughput(Throughput::Elements(puzzles.len() as u64)).sample_size(10);
        for (label, scale) in [("rate", Scale::Basic), ("rate --full", Scale::Full)] {
            group.bench_function(label, |bencher| bencher.iter(|| rate_all(&puzzles[..], scale, || false)));
        }
    }
}

criterion_group!(benches, rating);
criterion_main!(benches);
