use std::collections::HashMap;

use serde_json::{Value, json};
use sudolane::{
    AnyGrid, ErrorKind, Grids, InstructionSet, Outcomes, Shape, Solve, SolverKind, Status, Workers,
    generate::{Minimize, Options, Packed, Pattern, generate, minimize},
    rate::{Technique, rate},
    solve_all,
};

fn of_side(side: usize) -> Options {
    Options::new(1).shape(Shape::with_side(side).unwrap())
}

fn asked(options: Value) -> Options {
    serde_json::from_value(options).unwrap()
}

fn make(options: &Options, count: u64) -> [Grids; 2] {
    let mut made = Packed::default();
    generate(options, 0..count, &mut made, Workers::default()).unwrap();
    [made.puzzles, made.solutions]
}

fn solve(kind: SolverKind, puzzles: &Grids) -> Outcomes {
    let mut options = Solve::default();
    options.solver = kind;
    solve_all(puzzles, &options, Workers::default()).unwrap()
}

fn assert_minimal(kind: SolverKind, puzzle: AnyGrid) {
    let mut poorer = Grids::new(puzzle.shape());
    poorer.extend((0..puzzle.digits().len()).filter(|&cell| puzzle.digits()[cell] != 0).map(|cell| {
        let mut digits = puzzle.digits().to_vec();
        digits[cell] = 0;
        AnyGrid::from_digits(puzzle.shape(), &digits).unwrap()
    }));
    assert!(solve(kind, &poorer).statuses().iter().all(|&status| status == Status::Multiple), "{puzzle}");
}

#[test]
fn puzzles_of_every_shape_have_one_solution_and_the_clues_asked_for() {
    for shape in Shape::all() {
        let clues = shape.cells() / 4 * 2;
        let options = Options::new(1).shape(shape).clues(clues..=clues).pattern(Pattern::Rotate180);
        let [puzzles, solutions] = make(&options, 4);
        let outcomes = solve(SolverKind::Bitmask, &puzzles);
        assert_eq!((outcomes.statuses(), outcomes.solutions()), (&[Status::Unique; 4][..], &solutions));
        for puzzle in puzzles.iter() {
            assert_eq!(puzzle.iter().filter(|&&digit| digit != 0).count(), clues);
            assert!(puzzle.iter().zip(puzzle.iter().rev()).all(|(&a, &b)| (a == 0) == (b == 0)));
        }
    }
}

#[test]
fn generated_and_minimized_puzzles_need_every_clue() {
    for shape in Shape::all().filter(|shape| shape.side() <= 10) {
        let [puzzles, solutions] = make(&Options::new(2).shape(shape), 3);
        let minimized = minimize(&solutions, &Minimize::default(), Workers::default()).unwrap().puzzles;
        for grids in [&puzzles, &minimized] {
            let outcomes = solve(SolverKind::Bitmask, grids);
            assert_eq!((outcomes.statuses(), outcomes.solutions()), (&[Status::Unique; 3][..], &solutions));
            (0..3).for_each(|index| assert_minimal(SolverKind::Bitmask, grids.grid(index)));
        }
    }
}

#[test]
fn a_shard_is_part_of_the_whole_on_every_instruction_set() {
    for options in [of_side(6).clues(8..=8), asked(json!({"size": 8, "effort": [2, 3]})), of_side(16).clues(110..=120)]
    {
        let [whole, _] = make(&options, 5);
        for simd in InstructionSet::available() {
            let mut made = Packed::default();
            generate(&options, 3..5, &mut made, Workers::default().simd(simd)).unwrap();
            let shard = made.puzzles;
            assert_eq!([shard.grid(0), shard.grid(1)], [whole.grid(3), whole.grid(4)]);
        }
    }
}

#[test]
fn seeded_puzzles_never_change() {
    let first = |side| make(&of_side(side), 1)[0].grid(0).to_string();
    assert_eq!(
        [first(4), first(6), first(12)[..36].to_owned()],
        ["1.....2..4.....4", "...6..3.......3.5..6..2...5.3......4", ".2.....B........9....83.C96....4A..1"]
    );
}

#[test]
fn solutions_come_from_every_class_in_proportion() {
    let classes = |side: usize, count| {
        let [_, solutions] = make(&of_side(side).clues(side * side - 1..), count);
        let mut sizes = HashMap::<_, u32>::new();
        (0..solutions.len()).for_each(|index| *sizes.entry(solutions.grid(index).canonical()).or_default() += 1);
        sizes.into_values().collect::<Vec<_>>()
    };
    // The two classes of 4x4 grids have 96 and 192 members.
    assert!((900..1100).contains(classes(4, 3000).iter().min().unwrap()));
    assert_eq!(classes(6, 8000).len(), 49);
}

#[test]
fn small_sizes_warn_of_repeats() {
    assert!(of_side(4).repeat_warning(100).unwrap().contains("288"));
    assert_eq!([of_side(6).repeat_warning(100), of_side(9).repeat_warning(u64::MAX)], [None, None]);
}

#[test]
fn impossible_requests_are_refused_and_rare_ones_given_up() {
    for (options, words) in [
        (of_side(6).clues(7..), "fewer than 8 clues"),
        (of_side(4).clues(..=16), "at most 15 clues"),
        (of_side(6).clues(13..=13).pattern(Pattern::Rotate180), "Try 12 or 14"),
        (asked(json!({"size": 16, "rating": "2.."})), "only 9x9"),
        (asked(json!({"technique": "x-wing", "rating": "..2"})), "x-wing is rated 3.2"),
    ] {
        let message = options.validate().unwrap_err().to_string();
        assert!(message.contains(words), "{message}");
    }
    assert_eq!(generate(&of_side(6), 0..1, &mut Vec::new(), || false).unwrap_err().kind(), ErrorKind::Usage);
    let hopeless = asked(json!({"size": 4, "effort": "5..", "patience": 0.001}));
    let rare = generate(&hopeless, 0..1, &mut Packed::default(), || false);
    assert_eq!(rare.unwrap_err().kind(), ErrorKind::GaveUp);
}

#[test]
fn a_technique_or_a_range_of_efforts_is_met() {
    let difficulties = |options: Options| {
        let [puzzles, _] = make(&options, 4);
        (0..4).map(|index| rate(&puzzles.grid(index).to_classic().unwrap()).unwrap()).collect::<Vec<_>>()
    };
    for technique in [Technique::NakedPair, Technique::UniqueRectangle, Technique::XChain] {
        assert!(
            difficulties(asked(json!({"technique": technique}))).iter().all(|each| each.technique() == Some(technique))
        );
    }
    assert!(difficulties(asked(json!({"effort": [3, 4]}))).iter().all(|each| (3..=4).contains(&each.effort())));
    assert!(difficulties(asked(json!({"effort": 0}))).iter().all(|each| each.effort() == 0));
}
