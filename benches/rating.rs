//! Rating on one thread, on the whole scale and up to 7.4.
#![allow(missing_docs, reason = "criterion's macros make public items")]

use std::{env, fs, path::Path};

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use sudolane::{
    Grid, Workers,
    rate::{Options, rate_all},
};

/// Files of `SUDOLANE_CORPORA`, each with the stride that samples about a second's worth.
const CORPORA: [(&str, usize); 6] = [
    ("rated/berthier.csv", 1),
    ("rated/berthier_hard.csv", 3),
    ("rated/clue18.csv", 1),
    ("rated/eleven.csv", 50),
    ("speed/extreme.csv", 50),
    ("speed/hardest.txt", 150),
];

fn load(path: &Path, stride: usize) -> Vec<Grid> {
    let text = fs::read_to_string(path).expect("a file of puzzles");
    text.lines().filter_map(|line| line.split(',').find_map(|field| field.parse().ok())).step_by(stride).collect()
}

fn rating(criterion: &mut Criterion) {
    let data = Path::new(env!("CARGO_MANIFEST_DIR")).join("data");
    let mut sets = Vec::from(["medium.txt", "hard.txt", "extreme.txt"].map(|name| (name, load(&data.join(name), 1))));
    if let Some(folder) = env::var_os("SUDOLANE_CORPORA") {
        sets.extend(CORPORA.map(|(name, stride)| (name, load(&Path::new(&folder).join(name), stride))));
    }
    for (name, puzzles) in sets {
        let mut group = criterion.benchmark_group(name);
        group.throughput(Throughput::Elements(puzzles.len() as u64)).sample_size(10);
        for (label, max_rating) in [("rate", None), ("rate --max-rating 7.4", "7.4".parse().ok())] {
            let mut options = Options::default();
            options.max_rating = max_rating;
            let workers = Workers::default().threads(1);
            group.bench_function(label, |bencher| bencher.iter(|| rate_all(&puzzles[..], &options, &workers)));
        }
    }
}

criterion_group!(benches, rating);
criterion_main!(benches);
