//! Findings in English.

use std::fmt::{self, Display, Formatter};

use super::{
    Candidate,
    chain::{Chain, Link, Rule},
    finding::{Cases, Effect, Escape, Finding, Reason, Sequel},
    sets::{Cells, Digits, Units, each_cell, only},
};
use crate::grid::set_bits;

/// What a finding does, as a clause.
pub(super) struct What<'a>(pub(super) &'a Effect);

impl Display for What<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self.0 {
            Effect::Place(placed) => write!(f, "{} is {}", placed.cell, placed.digit()),
            Effect::Remove(removals) => {
                let losses = removals.groups().map(|(lost, from)| format!("{} from {}", digits(lost), cells(from)));
                write!(f, "remove {}", losses.collect::<Vec<_>>().join("; "))
            }
        }
    }
}

/// Why a finding holds, in whole sentences.
pub(super) struct Why<'a>(pub(super) &'a Finding);

impl Display for Why<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let pattern = self.0.cells;
        match self.0.reason {
            Reason::LastCell { unit } => write!(f, "It is the last blank in {}.", Unit(unit)),
            Reason::HiddenSingle { unit } => write!(f, "The digit has no other place in {}.", Unit(unit)),
            Reason::NakedSingle => write!(f, "The cell has no other candidate."),
            Reason::Locked { digit, unit, crossing } => {
                write!(f, "In {}, the digit {} can only be in {}.", Unit(unit), digit + 1, Unit(crossing))
            }
            Reason::DirectPointing { digit, unit, crossing, neighbour } => {
                let [unit, crossing, neighbour] = [unit, crossing, neighbour].map(Unit);
                write!(f, "In {unit}, the digit {} can only be in {crossing}, ", digit + 1)?;
                write!(f, "which leaves it one place in {neighbour}.")
            }
            Reason::NakedSubset { unit, digits: held } => {
                write!(f, "In {}, {} can only hold {}.", Unit(unit), cells(pattern), digits(held))
            }
            Reason::HiddenSubset { unit, digits: hidden } => {
                write!(f, "In {}, the digits {} can only be in {}", Unit(unit), digits(hidden), cells(pattern))?;
                match self.0.effect {
                    Effect::Place(placed) => write!(f, ", which leaves {} one place there.", placed.digit()),
                    Effect::Remove(_) => write!(f, "."),
                }
            }
            Reason::Fish { digit, lines, crossings } => {
                write!(f, "In {}, the digit {} can only be in {}.", parallel(lines), digit + 1, parallel(crossings))
            }
            Reason::Wing { pivot, digit, holders } => {
                write!(f, "Whichever digit {pivot} takes, {} is {}.", list(each_cell(holders), "or"), digit + 1)
            }
            Reason::UniqueLoop { pair, escape } => {
                let ring = cells(pattern & !escape.helpers());
                write!(f, "If {ring} held only {}, the two could be swapped. {escape}", digits(pair))
            }
            Reason::Grave { escape } => write!(
                f,
                "If each blank had two candidates, and each digit two places in a unit, any solution would have a \
                 twin. {escape}"
            ),
            Reason::AlignedPair { cell, partner } => {
                let witnesses = cells(pattern & !only(cell) & !only(partner));
                write!(f, "With that digit in {cell}, {witnesses} would be forced, and leave {partner} no candidate.")
            }
            Reason::Chain(ref chain) => {
                let ends = [chain.first(), chain.last().filter(|&last| *last != chain[0])].into_iter().flatten();
                let ends = list(ends.map(|end| format!("{} is {}", end.cell, end.digit())), "or");
                write!(f, "{}. So {ends}.", Implications(chain))
            }
            Reason::Cycle(ref chain) => {
                write!(f, "{}, closing the ring. So all of that is true, or all of it false.", Implications(chain))
            }
            Reason::AlignedTriplet { triplet } => write!(
                f,
                "With that, any choice for {} would repeat a digit, or leave {} no candidate.",
                cells(triplet),
                list(each_cell(pattern & !triplet), "or")
            ),
            Reason::Forcing { cases, ref chains, .. } => {
                let Some(last) = chains.first().and_then(|chain| chain.links().last()) else { return Ok(()) };
                match cases {
                    Cases::Contradiction => {
                        let Candidate { cell, .. } = last.candidate;
                        write!(f, "Otherwise {cell} both is and is not {}.", last.candidate.digit())?;
                    }
                    Cases::Candidate(source) => {
                        write!(f, "That follows whether {} is {} or not.", source.cell, source.digit())?;
                    }
                    Cases::Cell(cell) => write!(f, "That follows whichever digit {cell} takes.")?,
                    Cases::Unit { unit, digit } => {
                        write!(f, "That follows wherever the digit {} is in {}.", digit + 1, Unit(unit))?;
                    }
                }
                chains.iter().try_for_each(|chain| write!(f, "{}", Proof(chain)))
            }
        }
    }
}

impl Display for Escape {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (guards, extras) = (list(each_cell(self.guards), "or"), list(numbers(self.extras), "or"));
        write!(f, "There is one solution, so {guards} is {extras}.")?;
        match self.sequel {
            Sequel::Immediate => Ok(()),
            Sequel::NakedSubset { unit, helpers, digits: used } => {
                write!(f, " With {}, that uses up {} in {}.", cells(helpers), digits(used), Unit(unit))
            }
            Sequel::HiddenSubset { unit, helpers, digits: hidden } => {
                write!(f, " The other, with {}, must then hold {} for {}.", cells(helpers), digits(hidden), Unit(unit))
            }
            Sequel::Conjugate { unit, digit } => {
                write!(f, " The other is {}, which has no third place in {}.", digit + 1, Unit(unit))
            }
        }
    }
}

/// A numbered line for each link of a chain, each after a line break.
struct Proof<'a>(&'a Chain);

impl Display for Proof<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        for (number, Link { candidate, holds, rule, from }) in (1..).zip(self.0.links()) {
            let fact = format!("{} is {}{}", candidate.cell, if *holds { "" } else { "not " }, candidate.digit());
            let premises = list(from.iter().map(|premise| format!("[{}]", premise + 1)), "and");
            write!(f, "\n{:>7} ", format!("[{number}]"))?;
            match rule {
                Rule::Assumption => write!(f, "Suppose that {fact}."),
                Rule::Excluded => write!(f, "  {fact}, by {premises}."),
                Rule::LastCandidate => write!(f, "  {fact}, its last candidate, by {premises}."),
                Rule::LastPlace(unit) => write!(f, "  {fact}, the last place in {}, by {premises}.", Unit(*unit)),
                Rule::Nested(step) => {
                    let reason = step.reason().replace('\n', "\n      ");
                    write!(f, "  {fact}, by {premises} and this {}: {reason}", step.technique())
                }
            }?;
        }
        Ok(())
    }
}

/// Candidates that are false and true by turns.
struct Implications<'a>(&'a [Candidate]);

impl Display for Implications<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let mut claims = (self.0.iter().zip(["is not", "is"].into_iter().cycle()))
            .map(|(node, verb)| format!("{} {verb} {}", node.cell, node.digit()));
        write!(f, "If {}, then {}", claims.next().unwrap_or_default(), list(claims, "and"))
    }
}

pub(super) struct Unit(pub(super) usize);

impl Unit {
    fn kind(&self) -> &'static str {
        ["row", "column", "box"][self.0 / 9]
    }
}

impl Display for Unit {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.kind(), self.0 % 9 + 1)
    }
}

/// Several rows, or several columns.
fn parallel(lines: Units) -> String {
    let first = Unit(lines.trailing_zeros() as usize);
    format!("{}s {}", first.kind(), list(set_bits(lines).map(|line| line % 9 + 1), "and"))
}

fn cells(cells: Cells) -> String {
    list(each_cell(cells), "and")
}

fn digits(digits: Digits) -> String {
    list(numbers(digits), "and")
}

fn numbers(digits: Digits) -> impl Iterator<Item = usize> {
    set_bits(digits).map(|bit| bit + 1)
}

/// "a", "a and b", or "a, b and c".
fn list(items: impl Iterator<Item = impl Display>, conjunction: &str) -> String {
    let items: Vec<_> = items.map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((last, others)) if !others.is_empty() => format!("{} {conjunction} {last}", others.join(", ")),
        _ => items.concat(),
    }
}
