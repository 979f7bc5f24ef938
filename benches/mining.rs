//! What mining and depth cost on one thread, in units of the time that `lanes` takes to solve one of the hardest puzzles.
//!
//! `SUDOLANE_CORPORA` names the folder of public puzzles. Arguments choose the rows whose names hold them, and
//! `SUDOLANE_SEEDS` sets the number of seeds, of which the median is shown. All the rows at five seeds take a quarter of
//! an hour.

use std::{collections::HashSet, env, fs, path::Path, time::Instant};

use serde_json::json;
use sudolane::{
    Grid, Grids, Lanes, Limits, Outcomes, Workers,
    depth::depth,
    mine::{Known, Options, mine},
    rate,
};

/// The puzzles of each run that are rated, which takes far longer than mining them.
const RATED: usize = 40;

fn load(path: &Path) -> Grids {
    let text = fs::read_to_string(path).expect("a file of puzzles");
    text.lines().filter_map(|line| line.parse::<Grid>().ok()).collect()
}

fn seconds(work: impl FnOnce()) -> f64 {
    let began = Instant::now();
    work();
    began.elapsed().as_secs_f64()
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

fn mean_guesses(puzzles: &Grids) -> f64 {
    let mut outcomes = Outcomes::default();
    Lanes::default().solve_all(puzzles, Limits::default(), &mut outcomes, || false).expect("nothing stops it");
    outcomes.guesses().iter().sum::<u64>() as f64 / puzzles.len() as f64
}

fn classes(puzzles: &Grids) -> HashSet<Grid> {
    (0..puzzles.len()).filter_map(|index| puzzles.grid(index).to_classic()).map(|puzzle| puzzle.canonical()).collect()
}

fn hardness(puzzles: &[Grid]) -> String {
    let rating = |puzzle| f64::from(rate::rate(puzzle).expect("one solution").rating());
    let rating = median(puzzles.iter().step_by(puzzles.len() / RATED).map(rating).collect());
    format!("median rating {rating:.1}, {:.1} guesses", mean_guesses(&puzzles.iter().copied().collect()))
}

fn main() {
    let Some(folder) = env::var_os("SUDOLANE_CORPORA") else {
        return println!("set SUDOLANE_CORPORA to the folder of public puzzles");
    };
    let [hardest, seventeen] =
        ["speed/hardest.txt", "speed/clue17.txt"].map(|name| load(&Path::new(&folder).join(name)));
    let seeds = env::var("SUDOLANE_SEEDS").map_or(5, |seeds| seeds.parse().expect("a number of seeds"));
    let filters: Vec<_> = env::args().skip(1).filter(|argument| !argument.starts_with("--")).collect();
    let is_chosen = |name: &str| filters.is_empty() || filters.iter().any(|filter| name.contains(filter));
    let workers = Workers::default().threads(1);

    // A machine's speed drifts, so the unit is taken just before and just after each run.
    let unit = || median((0..21).map(|_| seconds(|| _ = mean_guesses(&hardest))).collect()) / hardest.len() as f64;
    let units = |work: &mut dyn FnMut()| {
        let before = unit();
        let time = seconds(work);
        time / before.midpoint(unit())
    };
    println!("unit: {:.2} microseconds", unit() * 1e6);
    if is_chosen("depth") {
        let total = units(&mut || _ = depth(&hardest, &workers).expect("nothing stops it"));
        println!("depth: cost {:.0}, target 80", total / hardest.len() as f64);
    }
    let known_17 = |puzzles: &[Grid]| {
        let listed = classes(&puzzles.iter().copied().collect()).intersection(&classes(&seventeen)).count();
        format!("{listed} are in clue17.txt")
    };
    let mut from_hardest = Known::default();
    from_hardest.start_from(&hardest, &workers).expect("they are 9x9");
    for (name, request, known, target, quality) in [
        ("from nothing", json!({"count": 10_000}), &Known::default(), 2000, &hardness as &dyn Fn(&[Grid]) -> String),
        ("from hardest", json!({"count": 10_000}), &from_hardest, 300, &hardness),
        ("18 clues", json!({"count": 10_000, "clues": 18}), &Known::default(), 100, &|_| String::new()),
        ("17 clues", json!({"count": 500, "clues": 17}), &Known::default(), 2000, &known_17),
    ] {
        if !is_chosen(name) {
            continue;
        }
        let mut options: Options = serde_json::from_value(request).expect("sound options");
        let mut costs = Vec::new();
        for seed in 1..=seeds {
            options.seed = Some(seed);
            let mut mined = Vec::new();
            let total = units(&mut || mine(&options, known, &mut mined, &workers).expect("the goal is within reach"));
            let cost = total / mined.len() as f64;
            let families = mined.iter().map(|each| each.family).collect::<HashSet<_>>().len();
            let puzzles: Vec<_> = mined.iter().map(|each| each.puzzle).collect();
            println!("  seed {seed}: cost {cost:.0}, {families} families. {}", quality(&puzzles));
            costs.push(cost);
        }
        println!("{name}: cost {:.0}, target {target}", median(costs));
    }
}
