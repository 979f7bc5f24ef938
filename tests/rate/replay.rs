//! A checker of explanations that knows only the rules of Sudoku.

use std::collections::BTreeSet;

use sudolane::{
    Grid, Pencilmarks,
    rate::{Candidate, Chain, Explanation, Step},
};

/// A cell's index and a digit.
type Mark = (usize, u8);
type Marks = BTreeSet<Mark>;

fn mark(candidate: Candidate) -> Mark {
    (candidate.cell().index(), candidate.digit())
}

/// Names for the cell, and for the digit in its row, column and box. Exactly one mark with each name is true.
fn groups((cell, digit): Mark) -> [(u8, usize, u8); 4] {
    [(0, cell, 0), (1, cell / 9, digit), (2, cell % 9, digit), (3, cell / 27 * 3 + cell % 9 / 3, digit)]
}

fn are_rivals(one: Mark, other: Mark) -> bool {
    one != other && groups(one).iter().zip(groups(other)).any(|(one, other)| *one == other)
}

/// For each of the groups of `of`, its members.
fn members(marks: &Marks, of: Mark) -> [Marks; 4] {
    [0, 1, 2, 3].map(|kind| marks.iter().copied().filter(|&other| groups(other)[kind] == groups(of)[kind]).collect())
}

/// Follows the steps with plain pencil marks, and checks each against them and against the solution.
pub fn replay(puzzle: &Pencilmarks, solution: &Grid, explanation: &Explanation) {
    let all = (0..81).flat_map(|cell| (1..=9).map(move |digit| (cell, digit)));
    let mut marks: Marks = all.filter(|&(cell, digit)| puzzle.masks()[cell] >> (digit - 1) & 1 == 1).collect();
    let mut digits = [0; 81];
    let mut place = |marks: &mut Marks, placed: Mark| {
        assert!(marks.remove(&placed) && solution.digits()[placed.0] == placed.1, "{puzzle}: {placed:?}");
        marks.retain(|&other| !are_rivals(other, placed));
        digits[placed.0] = placed.1;
    };
    for cell in (0..81).filter(|&cell| puzzle.masks()[cell].count_ones() == 1) {
        place(&mut marks, (cell, solution.digits()[cell]));
    }
    for step in explanation.steps() {
        let context = format_args!("{puzzle}: {step}");
        let is_blank = |cell: usize| marks.range((cell, 0)..(cell + 1, 0)).next().is_some();
        assert_ne!(step.placed().is_some(), step.removed().next().is_some(), "{context}");
        assert!(step.cells().next().is_some() && step.cells().all(|cell| is_blank(cell.index())), "{context}");
        check_chains(&marks, step);
        for (cell, digit) in step.removed().map(mark) {
            assert!(digit != solution.digits()[cell] && marks.remove(&(cell, digit)), "{context}");
        }
        step.placed().into_iter().for_each(|placed| place(&mut marks, mark(placed)));
    }
    assert_eq!(explanation.reached().digits(), &digits);
    assert_eq!(explanation.is_solved(), &digits == solution.digits());
}

/// Checks that the chains of a step, if it has any, prove what it does.
fn check_chains(marks: &Marks, step: &Step) {
    let chains = step.chains();
    let facts: Vec<_> = chains.iter().map(|chain| check_links(marks, chain)).collect();
    let conclusion = step.placed().map(|placed| (mark(placed), true));
    for (target, holds) in conclusion.into_iter().chain(step.removed().map(|gone| (mark(gone), false))) {
        let proves = |facts: &[(Mark, bool)]| {
            facts.contains(&(target, holds)) || !holds && facts.iter().any(|&(on, is)| is && are_rivals(on, target))
        };
        let assumptions: Vec<_> = facts.iter().map(|facts| facts[0]).collect();
        let is_proven = match (&facts[..], &assumptions[..]) {
            ([], _) => true,
            ([facts], &[(first, is)]) => {
                let clashes = facts.iter().any(|&(mark, is)| facts.contains(&(mark, !is)));
                // A simple chain that does not hold from its start holds backwards, with each fact the other way.
                let backwards: Vec<_> = facts.iter().map(|&(mark, is)| (mark, !is)).collect();
                let is_ring = step.technique().name().ends_with("cycle") && are_rivals(first, facts[facts.len() - 1].0);
                (clashes || proves(facts)) && proves(&[(first, !is)]) || is_ring && proves(facts) && proves(&backwards)
            }
            (_, &[(one, true), (other, false)]) => one == other && facts.iter().all(|facts| proves(facts)),
            _ => {
                let cases: Marks = assumptions.iter().filter(|(_, is)| *is).map(|&(mark, _)| mark).collect();
                members(marks, assumptions[0].0).contains(&cases) && facts.iter().all(|facts| proves(facts))
            }
        };
        assert!(is_proven, "{step}");
    }
}

/// Checks that each link follows from its premises, and gives the facts.
fn check_links(marks: &Marks, chain: &Chain) -> Vec<(Mark, bool)> {
    let mut facts: Vec<(Mark, bool)> = Vec::new();
    for link in chain.links() {
        let (this, premises) = (mark(link.candidate()), link.premises().iter().map(|&index| facts[index]));
        let erased: Marks = premises.clone().filter(|(_, is)| !is).map(|(mark, _)| mark).collect();
        let follows = match link.step() {
            _ if facts.is_empty() => link.premises().is_empty(),
            Some(inner) => {
                check_chains(&(marks - &erased), inner);
                let displaces = inner.placed().is_some_and(|placed| are_rivals(mark(placed), this));
                !link.holds() && (displaces || inner.removed().any(|gone| mark(gone) == this))
            }
            None if link.holds() => members(marks, this).iter().any(|group| group - &erased == Marks::from([this])),
            None => premises.clone().any(|(rival, is)| is && are_rivals(rival, this)),
        };
        assert!(follows && marks.contains(&this), "{link:?} in {chain:?}");
        facts.push((this, link.holds()));
    }
    facts
}
