//! A plain reading of the definition of a trace, which knows the events only as JSON.

use std::collections::BTreeSet;

use serde_json::{Value, json};
use sudolane::Shape;

#[derive(Clone)]
pub struct Board {
    side: usize,
    units: Vec<Vec<usize>>,
    peers: Vec<Vec<usize>>,
    pub digits: Vec<u8>,
    removed: BTreeSet<(usize, u8)>,
}

impl Board {
    pub fn new(shape: Shape, puzzle: &[u8]) -> Board {
        let (side, height, width) = (shape.side(), shape.box_rows(), shape.box_columns());
        let unit_of =
            |kind, cell: usize| [cell / side, cell % side, cell / side / height * height + cell % side / width][kind];
        let unit =
            |index: usize| (0..side * side).filter(|&cell| unit_of(index / side, cell) == index % side).collect();
        let units: Vec<Vec<usize>> = (0..3 * side).map(unit).collect();
        let peers = |cell| units.iter().filter(|unit| unit.contains(&cell)).flatten().copied().collect();
        Board {
            side,
            peers: (0..side * side).map(peers).collect(),
            units,
            digits: puzzle.to_vec(),
            removed: BTreeSet::new(),
        }
    }

    fn candidates(&self, cell: usize) -> Vec<u8> {
        let peers = &self.peers[cell];
        let seen: Vec<u8> = peers.iter().map(|&peer| self.digits[peer]).collect();
        let fits =
            |digit: &u8| self.digits[cell] == 0 && !seen.contains(digit) && !self.removed.contains(&(cell, *digit));
        (1..=self.side as u8).filter(fits).collect()
    }

    fn name(&self, cell: usize) -> String {
        format!("r{}c{}", cell / self.side + 1, cell % self.side + 1)
    }

    /// The events that the first rule to apply allows, in the order of a search with no seed.
    fn allowed(&self, has_singles: bool) -> Vec<Value> {
        let candidates: Vec<_> = (0..self.digits.len()).map(|cell| self.candidates(cell)).collect();
        let blanks = || (0..self.digits.len()).filter(|&cell| self.digits[cell] == 0);
        let with = |count: usize| {
            let candidates = &candidates;
            blanks().filter(move |&cell| candidates[cell].len() == count)
        };
        let place =
            |cell, digit, how| json!({"event": "place", "cell": self.name(cell), "digit": digit, "technique": how});
        let dead = with(0).map(|cell| json!({"event": "conflict", "cell": self.name(cell)})).collect();
        let naked = with(1).map(|cell| place(cell, candidates[cell][0], "naked single")).collect();
        let mut hidden = Vec::new();
        for (index, unit) in self.units.iter().enumerate() {
            let name = format!("{} {}", ["row", "column", "box"][index / self.side], index % self.side + 1);
            let (mut conflicts, mut singles) = (Vec::new(), Vec::new());
            for digit in (1..=self.side as u8).filter(|&digit| unit.iter().all(|&cell| self.digits[cell] != digit)) {
                match unit.iter().filter(|&&cell| candidates[cell].contains(&digit)).collect::<Vec<_>>()[..] {
                    [] => conflicts.push(json!({"event": "conflict", "unit": name, "digit": digit})),
                    [&cell] => singles.push(place(cell, digit, "hidden single")),
                    _ => {}
                }
            }
            hidden.extend(if conflicts.is_empty() { singles } else { conflicts });
        }
        let fewest = blanks().map(|cell| candidates[cell].len()).min().unwrap_or(0);
        let tries = with(fewest).flat_map(|cell| candidates[cell].iter().map(move |&digit| (cell, digit)));
        let guesses =
            tries.map(|(cell, digit)| json!({"event": "guess", "cell": self.name(cell), "digit": digit})).collect();
        let rules: Vec<Vec<Value>> = if has_singles { vec![dead, naked, hidden, guesses] } else { vec![dead, guesses] };
        rules.into_iter().find(|events| !events.is_empty()).unwrap_or_default()
    }

    fn candidate_of(&self, event: &Value) -> (usize, u8) {
        let cell = (0..self.digits.len()).find(|&cell| event["cell"] == self.name(cell)).unwrap();
        let digit = event["digit"].as_u64().unwrap() as u8;
        assert!(self.candidates(cell).contains(&digit), "{event} names no candidate");
        (cell, digit)
    }
}

/// Checks each event, and returns the last board. A harder technique must not contradict `solution`.
pub fn replay(mut board: Board, events: &str, has_singles: bool, is_seeded: bool, solution: Option<&[u8]>) -> Board {
    let events: Vec<Value> = serde_json::from_str(events).unwrap();
    let (mut events, mut guesses) = (events.iter(), Vec::new());
    while let Some(event) = events.next() {
        let allowed = board.allowed(has_singles);
        let is_technique = event["technique"].as_str().is_some_and(|name| !name.ends_with("single"));
        if is_technique {
            let (solution, (cell, digit)) =
                (solution.expect("techniques were not asked for"), board.candidate_of(event));
            let is_on_track = board.digits.iter().zip(solution).all(|(&digit, &right)| digit == 0 || digit == right);
            assert!(!is_on_track || (solution[cell] == digit) == (event["event"] == "place"), "{event} is unsound");
        } else {
            assert!(allowed[..if is_seeded { allowed.len() } else { 1 }].contains(event), "{event} for {}", allowed[0]);
        }
        match event["event"].as_str().unwrap() {
            "conflict" => {
                let Some((before, guess)): Option<(Board, &Value)> = guesses.pop() else { break };
                let (cell, digit) = (&guess["cell"], &guess["digit"]);
                let backtrack = json!({"event": "backtrack", "cell": cell, "digit": digit});
                let removal = json!({"event": "remove", "cell": cell, "digit": digit, "technique": "failed guess"});
                [backtrack, removal].iter().zip(&mut events).for_each(|(wanted, event)| assert_eq!(event, wanted));
                board = before;
                board.removed.insert(board.candidate_of(guess));
            }
            "remove" => _ = board.removed.insert(board.candidate_of(event)),
            kind => {
                guesses.extend((kind == "guess").then(|| (board.clone(), event)));
                let (cell, digit) = board.candidate_of(event);
                board.digits[cell] = digit;
            }
        }
    }
    assert_eq!(events.next(), None);
    board
}
