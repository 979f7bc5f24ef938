//! Solvers timed in memory.

use std::{
    collections::BTreeSet,
    sync::{Arc, Mutex},
};

use sudolane::{Bitmask, Lanes, Naive, Pencilmarks, Singles, SolverKind, Status, Symmetry};

use crate::*;

const MIXED: [&str; 4] = [EASY, HARD, AMBIGUOUS, UNSOLVABLE];

/// It is honest, but for one puzzle.
fn liar(puzzle: &str, status: Status, solution: &str) -> Contestant {
    let (target, lie) = (grid(puzzle), Outcome::new(status, grid(solution), 0));
    Contestant::solver("liar", move || {
        Each(move |puzzle: &Grid, limits| if *puzzle == target { lie } else { Bitmask.solve(puzzle, limits) })
    })
}

#[test]
fn honest_solvers_finish_puzzles_of_every_status() {
    let contestants = [
        Contestant::solver("lanes", Lanes::default),
        Contestant::solver("threads", Lanes::default).threads(3),
        Contestant::solver("bitmask", || Bitmask),
    ];
    let mut options = options();
    options.baseline = Some("bitmask".into());
    let report = bench::run(&[corpus(&MIXED)], &contestants, &options).unwrap();

    let results = &report.corpora[0].results;
    assert_eq!(report.corpora[0].confirmed, 4);
    for result in results {
        assert_eq!((result.finished, result.undecided, result.rounds), (4, 0, 2));
        assert_eq!(result.no_guess_share, Some(0.25));
        assert!(result.best_ns <= result.median_ns);
        assert_eq!(result.ratio, Some(results[2].best_ns.unwrap() / result.best_ns.unwrap()));
    }
    let guesses: u64 = MIXED.iter().map(|text| Bitmask.solve(&grid(text), Limits::default()).guesses()).sum();
    assert_eq!(results[2].guesses_per_puzzle, Some(guesses as f64 / 4.0));
}

#[test]
fn wrong_answer_is_named_by_line_contestant_and_cause() {
    let clashing = EASY_SOLUTION.replacen('1', "2", 1);
    let lies = [
        (EASY, 10, Status::Unique, clashing.as_str(), "the digit 2 is in both r1c1 and r1c2"),
        (EASY, 10, Status::Unique, EASY, "blank cells"),
        (EASY, 10, Status::Multiple, EASY_SOLUTION, "it says multiple, but the right status is unique"),
        (EASY, 10, Status::Solved, EASY_SOLUTION, "did not examine uniqueness"),
        (HARD, 20, Status::Unique, EASY_SOLUTION, "changes a clue"),
        (HARD, 20, Status::Unsolvable, HARD, "it says unsolvable, but the right status is unique"),
        (HARD, 20, Status::Malformed, HARD, "it says malformed"),
        (AMBIGUOUS, 30, Status::Unique, SMALLER_SOLUTION, "it says unique, but the right status is multiple"),
        (AMBIGUOUS, 30, Status::Multiple, LARGER_SOLUTION, "not the smallest"),
        (UNSOLVABLE, 40, Status::Unique, EASY_SOLUTION, "changes a clue"),
    ];
    for (puzzle, line, status, solution, cause) in lies {
        let message = failure(&MIXED, liar(puzzle, status, solution), &options());
        assert!(message.starts_with(&format!("set.txt:{line}: wrong answer from liar: ")), "{message}");
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn first_accepts_any_solution_but_not_a_false_one() {
    let mut options = options();
    options.first = true;
    assert!(
        run(&MIXED, liar(AMBIGUOUS, Status::Solved, LARGER_SOLUTION), &options).unwrap().failures().next().is_none()
    );
    assert!(failure(&MIXED, liar(AMBIGUOUS, Status::Solved, EASY_SOLUTION), &options).contains("changes a clue"));
}

#[test]
fn answers_are_verified_after_the_warm_up_too() {
    let tiring = || {
        let mut calls = 0;
        Each(move |puzzle: &Grid, limits| {
            calls += 1;
            if calls == 3 { Outcome::new(Status::Unsolvable, *puzzle, 0) } else { Bitmask.solve(puzzle, limits) }
        })
    };
    assert!(failure(&[EASY], Contestant::solver("tiring", tiring), &options()).contains("it says unsolvable"));
}

#[test]
fn answer_left_from_the_warm_up_does_not_count() {
    struct OnlyOnce(bool);
    impl Solver for OnlyOnce {
        fn solve_batch(&mut self, puzzles: &[Grid], limits: Limits, outcomes: &mut [Outcome]) {
            if !std::mem::replace(&mut self.0, true) {
                Bitmask.solve_batch(puzzles, limits, outcomes);
            }
        }
    }
    let report = run(&[EASY], Contestant::solver("lazy", || OnlyOnce(false)), &options()).unwrap();
    assert_eq!(report.corpora[0].results[0].undecided, 1);
}

#[test]
fn undecided_puzzles_are_reported_and_earn_no_ratio() {
    let contestants = [Contestant::solver("bitmask", || Bitmask), Contestant::solver("singles", || Singles)];
    let report = bench::run(&[corpus(&MIXED)], &contestants, &options()).unwrap();
    let singles = &report.corpora[0].results[1];
    assert_eq!((singles.finished, singles.undecided, singles.ratio), (4, 2, None));
    assert!(report.to_markdown().contains("singles left 2 puzzles undecided"));
}

#[test]
fn budget_stops_naive_inside_a_puzzle() {
    let mut options = options();
    (options.budget, options.latency) = (Duration::from_millis(500), true);
    for threads in [1, 2] {
        let naive = Contestant::solver("naive", || Naive).threads(threads);
        let report = run(&[EASY, AMBIGUOUS, ENDLESS_FOR_NAIVE, EASY], naive, &options).unwrap();
        let naive = &report.corpora[0].results[0];
        assert_eq!((naive.finished, naive.undecided, naive.rounds, naive.partial_ratio), (2, 0, 0, true));
        assert!(report.to_markdown().contains("naive finished only the first 2 puzzles in its 0.5 s"));
    }

    let report = run(&[ENDLESS_FOR_NAIVE], Contestant::solver("naive", || Naive), &options).unwrap();
    let naive = &report.corpora[0].results[0];
    assert_eq!((naive.finished, naive.puzzles_per_second, naive.ratio), (0, None, None));
}

#[test]
fn contestants_take_turns_after_all_have_warmed_up() {
    let turns = Arc::new(Mutex::new(String::new()));
    let logged = |name: char| {
        let turns = turns.clone();
        let solve = move |puzzle: &Grid, limits| {
            let mut turns = turns.lock().unwrap();
            if !turns.ends_with(name) {
                turns.push(name);
            }
            Bitmask.solve(puzzle, limits)
        };
        Contestant::solver(name, move || Each(solve.clone()))
    };
    bench::run(&[corpus(&[EASY])], &['a', 'b', 'c'].map(logged), &options()).unwrap();
    assert_eq!(*turns.lock().unwrap(), ["abc", "bca", "cab"].concat());
}

#[test]
fn shuffle_gives_each_puzzle_its_own_symmetry() {
    let seen = Arc::new(Mutex::new(BTreeSet::new()));
    let log = seen.clone();
    let spy = move |puzzle: &Grid, limits| {
        log.lock().unwrap().insert(*puzzle);
        Bitmask.solve(puzzle, limits)
    };
    let mut options = options();
    options.shuffle = Some(7);
    run(&[EASY; 3], Contestant::solver("spy", move || Each(spy.clone())), &options).unwrap();
    assert_eq!(*seen.lock().unwrap(), (0..3).map(|index| Symmetry::random(7, index).apply(&grid(EASY))).collect());
}

#[test]
fn latency_lists_rows_slowest_first_for_one_thread_only() {
    let mut options = options();
    options.latency = true;
    let contestants = [Contestant::solver("one", || Bitmask), Contestant::solver("two", || Bitmask).threads(2)];
    let report = bench::run(&[corpus(&MIXED)], &contestants, &options).unwrap();

    let latency = report.corpora[0].results[0].latency.as_ref().unwrap();
    assert_eq!(latency.slowest.iter().map(|row| row.line).collect::<BTreeSet<_>>(), [10, 20, 30, 40].into());
    assert!(latency.slowest.is_sorted_by(|a, b| a.ns >= b.ns));
    assert!([latency.p50_ns, latency.p90_ns, latency.p99_ns, latency.max_ns].is_sorted());
    assert_eq!(latency.max_ns, latency.slowest[0].ns);
    assert_eq!(report.corpora[0].results[1].latency, None);
}

#[test]
fn pencilmarks_are_for_solvers_that_take_them() {
    // Only the struck candidate makes it unique.
    let mut masks = *Pencilmarks::from(grid(AMBIGUOUS)).masks();
    masks[15] ^= 1 << 3;
    let corpora = [Corpus::of_pencilmarks("marks", vec![Pencilmarks::from_masks(masks).unwrap(), grid(HARD).into()])];
    let mut options = options();
    options.shuffle = Some(1);
    let own = [Contestant::built_in("lanes", SolverKind::Lanes, Default::default()).threads(2)];
    let report = bench::run(&corpora, &own, &options).unwrap();
    assert_eq!((report.corpora[0].confirmed, report.corpora[0].results[0].finished), (2, 2));

    let error = bench::run(&corpora, &[Contestant::solver("mine", || Bitmask)], &options).unwrap_err();
    assert_eq!(error.to_string(), "marks: these are pencilmarks, and mine takes only clues");
}

#[test]
fn senseless_requests_are_refused() {
    let bitmask = || Contestant::solver("bitmask", || Bitmask);
    let refusal = |result: Result<Report, Error>| result.unwrap_err().to_string();
    let changed = |change: fn(&mut Options)| {
        let mut options = options();
        change(&mut options);
        refusal(run(&[EASY], bitmask(), &options))
    };
    assert_eq!(refusal(run(&[], bitmask(), &options())), "set.txt: there is no puzzle to time");
    assert!(refusal(bench::run(&[corpus(&[EASY])], &[], &options())).contains("one contestant"));
    assert!(refusal(bench::run(&[corpus(&[EASY])], &[bitmask(), bitmask()], &options())).contains("two contestants"));
    assert!(changed(|options| options.rounds = 0).contains("one round"));
    assert!(changed(|options| options.budget = Duration::ZERO).contains("budget"));
    assert!(changed(|options| options.baseline = Some("x".into())).contains("choose from bitmask"));
}
