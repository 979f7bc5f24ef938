//! Games and reviews, against a plain search.

use proptest::prelude::*;
use sudolane::{
    AnyGrid, Grids, Shape, Workers,
    play::{Game, Move, Options, Review, Verdict, Verdict::*, review},
    rate::Technique,
};

/// Its solution is 4123 2341 1432 3214.
const PUZZLE: &str = "...3 ..41 14.. 3...";

fn keeping(keep_wrong: bool) -> Options {
    let mut options = Options::default();
    options.keep_wrong = keep_wrong;
    options
}

fn game(puzzle: &AnyGrid, keep_wrong: bool) -> Game {
    Game::new(puzzle, &keeping(keep_wrong), Workers::default()).unwrap()
}

fn played(reply: &str) -> Move {
    game(&PUZZLE.parse().unwrap(), false).play(reply, Workers::default()).unwrap()
}

fn reviewed(reply: &str, keep_wrong: bool) -> Review {
    let puzzles = Grids::from(PUZZLE.parse::<AnyGrid>().unwrap());
    review(&puzzles, &[reply], &keeping(keep_wrong), Workers::default()).unwrap().remove(0).unwrap()
}

fn verdicts(reply: &str) -> Vec<Verdict> {
    reviewed(reply, false).moves.iter().map(|played| played.verdict).collect()
}

/// The rules, cell by cell.
struct Oracle {
    shape: Shape,
    cells: Vec<u8>,
}

impl Oracle {
    fn units_of(&self, cell: usize) -> [usize; 3] {
        let (row, column) = (cell / self.shape.side(), cell % self.shape.side());
        [row, column, row / self.shape.box_rows() * 100 + column / self.shape.box_columns()]
    }

    fn peers(&self, cell: usize, kind: usize) -> impl Iterator<Item = usize> {
        (0..self.cells.len())
            .filter(move |&other| other != cell && self.units_of(other)[kind] == self.units_of(cell)[kind])
    }

    fn candidates(&self, cell: usize) -> Vec<u8> {
        let is_free = |&digit: &u8| (0..3).all(|kind| self.peers(cell, kind).all(|peer| self.cells[peer] != digit));
        (1..=self.shape.side() as u8).filter(|_| self.cells[cell] == 0).filter(is_free).collect()
    }

    fn has_solution(&self) -> bool {
        let blanks = (0..self.cells.len()).filter(|&cell| self.cells[cell] == 0);
        let Some(cell) = blanks.min_by_key(|&cell| self.candidates(cell).len()) else { return true };
        self.candidates(cell).into_iter().any(|digit| self.with(cell, digit).has_solution())
    }

    fn with(&self, cell: usize, digit: u8) -> Oracle {
        let mut cells = self.cells.clone();
        cells[cell] = digit;
        Oracle { cells, ..*self }
    }

    fn judge(&self, cell: usize, digit: u8) -> (Verdict, Option<Technique>) {
        let is_alone = |kind| self.peers(cell, kind).all(|peer| !self.candidates(peer).contains(&digit));
        match self.candidates(cell) {
            _ if self.cells[cell] != 0 => (Filled, None),
            candidates if !candidates.contains(&digit) => (Clash, None),
            _ if !self.with(cell, digit).has_solution() => (Wrong, None),
            candidates if candidates == [digit] => (Right, Some(Technique::NakedSingle)),
            _ => (Right, (0..3).any(is_alone).then_some(Technique::HiddenSingle)),
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 48,
        rng_seed: prop::test_runner::RngSeed::Fixed(24),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn verdicts_are_those_of_a_plain_search(
        (box_rows, box_columns) in prop::sample::select(&[(2, 2), (2, 3), (3, 2)][..]),
        keep_wrong in any::<bool>(),
        choices in prop::collection::vec((0..144usize, 0..12u8, 0..10), 100),
    ) {
        let shape = Shape::new(box_rows, box_columns).unwrap();
        let (side, mut game) = (shape.side(), game(&AnyGrid::empty(shape), keep_wrong));
        let mut boards = vec![Oracle { shape, cells: vec![0; shape.cells()] }];
        for (cell, digit, chance) in choices {
            let (cell, digit, oracle) = (cell % shape.cells(), digit % side as u8 + 1, boards.last().unwrap());
            if chance == 0 {
                prop_assert_eq!(game.undo().is_some(), boards.len() > 1);
                boards.truncate((boards.len() - 1).max(1));
                continue;
            }
            prop_assert_eq!(game.board().digits(), &oracle.cells);
            prop_assert_eq!(&game.candidates()[cell], &oracle.candidates(cell));
            let played = game.place(cell / side + 1, cell % side + 1, digit.into(), Workers::default()).unwrap();
            prop_assert_eq!((played.verdict, played.technique), oracle.judge(cell, digit));
            if played.verdict == Right || played.verdict == Wrong && keep_wrong {
                boards.push(oracle.with(cell, digit));
            }
        }
        let stored: Game = serde_json::from_str(&serde_json::to_string(&game).unwrap()).unwrap();
        prop_assert_eq!(stored.board(), game.board());
    }
}

#[test]
fn every_form_of_a_move_is_read_and_the_last_counts() {
    for reply in [
        "I think r1c3: 2",
        "R1C3=2.",
        "**r1c3** = **2**",
        "Not [1 1 1] but [1 3 2], from [1, 2, 4]",
        "\\boxed{1 3 2}",
        "\\boxed{1\\ 3\\;2}",
        "r1c3\u{202f}=\u{202f}2",
        "I place 2 in r1c3, since we cannot place 2 in r1c1 and can't guess 1 in r1c2.",
        "$\\boxed{r1c3 = 2}$",
        "  7. hidden single (1.2): r1c3 is 2. If r1c1 is 1, then r1c2 is 2.\n    [1]   r2c2 is 3, by [2].",
        "place 2 in r1c3 (naked single)\nremove 1 from r1c1 (failed guess)",
        "<ANSWER>\nr1c3: 2\n</ANSWER> and then r1c1=4",
        "r1c3=2 <think>or r1c1=4",
    ] {
        let Move { row, column, digit, verdict, .. } = played(reply);
        assert_eq!((row, column, digit, verdict), (1, 3, 2, Right), "{reply}");
    }
}

#[test]
fn what_is_no_single_move_on_the_board_is_unreadable() {
    for reply in [
        "",
        "r1c3",
        "r1c3: 2 or 1.",
        "r1c3: 2, 1",
        "r1c3: **2** or **1**",
        "r1c3=21",
        "r1c3=0",
        "r1c3=2 r5c1=2",
        "[0 3 2]",
        "r99999999999999999999999c1=2",
        "<think>r1c3=2</think> Hmm.",
        "r1c3=2 <answer>I give up</answer>",
        "take back 2 in r1c3",
    ] {
        assert_eq!(played(reply).verdict, Unreadable, "{reply}");
    }
}

#[test]
fn a_letter_is_a_digit_as_a_number_is() {
    let empty = game(&AnyGrid::empty(Shape::new(3, 4).unwrap()), false);
    for (reply, digit) in
        [("place a in r1c3", 10), ("r1c3=B", 11), ("r1c3: A or B", 0), ("r1c3: 3, B", 0), ("r1c3: a naked single", 0)]
    {
        assert_eq!(empty.clone().play(reply, Workers::default()).unwrap().digit, digit, "{reply}");
    }
}

#[test]
fn a_review_lists_every_move_once() {
    assert_eq!(verdicts("r1c1=2 [1 1 3] \\boxed{1 1 4} r1c1: 4 r1c9=1"), [Wrong, Clash, Right, Filled, Unreadable]);
    assert_eq!(verdicts("1) r1c1=4, 2) r1c2=1"), [Right, Right]);
    assert_eq!(verdicts("So r1c1=4. <answer>r1c1: 4</answer>"), [Right]);
    assert_eq!(verdicts("I give up"), [Unreadable]);
}

#[test]
fn a_backtrack_undoes_all_since_its_guess_whether_or_not_that_was_kept() {
    let trace = "guess 2 in r1c1\nplace 1 in r1c2\nbacktrack: take back 2 in r1c1\nplace 4 in r1c1\nplace 1 in r1c2";
    for (keep_wrong, second) in [(false, Right), (true, Wrong)] {
        let review = reviewed(trace, keep_wrong);
        assert_eq!(review.moves.iter().map(|played| played.verdict).collect::<Vec<_>>(), [Wrong, second, Right, Right]);
        assert_eq!((review.placed, review.first_error()), (2, Some(0)));
    }
}

#[test]
fn hints_finish_a_game_of_any_shape() {
    for shape in Shape::all() {
        let mut game = game(&AnyGrid::empty(shape), false);
        while let Some(hint) = game.hint() {
            let reply = format!("[{} {} {}]", hint.row, hint.column, hint.digit);
            assert_eq!(game.play(reply, Workers::default()).unwrap(), hint);
        }
        assert!(game.is_done() && game.board().solves(game.puzzle()));
    }
}

#[test]
fn a_puzzle_with_no_solution_has_no_game() {
    let puzzle: AnyGrid = "11.. .... .... ....".parse().unwrap();
    let error = Game::new(&puzzle, &Options::default(), Workers::default()).unwrap_err();
    assert_eq!(error.to_string(), "the puzzle has no solution: the digit 1 is in both r1c1 and r1c2");
    assert_eq!(review(&puzzle.into(), &["r2c2=2"], &Options::default(), Workers::default()).unwrap(), [None]);
}

#[test]
fn megabytes_of_moves_hide_no_later_one() {
    for noise in ["r1c1=3 take back 1 in r1c1\n", "r1c1 ", "[ ", "[1 ", "\\boxed{", "r1", "1", "r1c1 is"] {
        let review = reviewed(&format!("{}\nr1c3=2", noise.repeat(1_000_000 / noise.len())), false);
        assert_eq!(review.moves.last().unwrap().verdict, Right, "{noise}");
    }
}
