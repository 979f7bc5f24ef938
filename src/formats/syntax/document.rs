//! Where the rows of a JSON document are.

use std::ops::Range;

use memchr::memchr2;

use super::{
    json::{Unfinished, value_length},
    line, names,
    records::MAX_RECORD_BYTES,
};
use crate::{
    Shape,
    grid::{Finder, Notation},
    table::json,
};

pub(crate) const WOULD_LOSE: &str = "this JSON document has a puzzle that is in none of its arrays, and would be lost; \
                          put the puzzles in one array";

/// Where the scanner is in a document.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Within {
    #[default]
    Nothing,
    Array,
    Object,
    ArrayInObject,
}

/// What the next bytes of a document are.
pub(crate) enum Step {
    Pass(usize),
    Row(usize),
    NeedsMore,
    Refusal(&'static str),
}

pub(crate) struct Scanner {
    within: Within,
    has_containers: bool,
    notation: Notation,
    finder: Finder,
    has_rows: bool,
    /// Whether the last key was a name for solutions, which then belong to the rows before them.
    is_at_solutions: bool,
}

impl Scanner {
    pub fn new(has_containers: bool, notation: Notation) -> Scanner {
        let finder = Finder::new(notation);
        Scanner { within: Within::Nothing, has_containers, notation, finder, has_rows: false, is_at_solutions: false }
    }

    /// `is_all` says that no more text will come, or that the next value has outgrown a record.
    pub fn step(&mut self, text: &[u8], is_all: bool) -> Step {
        let gap = text.iter().take_while(|byte| b" \t\n\r,:\x1a".contains(byte)).count();
        let entered = match (self.within, text.first()) {
            (_, None) => return Step::NeedsMore,
            _ if gap > 0 => return Step::Pass(gap),
            (_, Some(b'#' | b'/' | b'`')) => {
                // A comment or a code fence.
                let length = memchr2(b'\n', b'\r', text).or(is_all.then_some(text.len()));
                return length.map_or(Step::NeedsMore, Step::Pass);
            }
            (Within::Nothing, Some(b'[')) if self.has_containers => Within::Array,
            (Within::Nothing, Some(b'{')) if self.has_containers => Within::Object,
            (Within::Array, Some(b']')) | (Within::Object, Some(b'}')) => Within::Nothing,
            (Within::ArrayInObject, Some(b']')) => Within::Object,
            (_, Some(b']' | b'}')) => return Step::Refusal("not valid JSON: this bracket closes nothing"),
            (within, Some(first)) => match (value_length(&text[..text.len().min(MAX_RECORD_BYTES)]), within, first) {
                (Err(Unfinished::OpenString), ..) => return Step::Refusal("not valid JSON: a string is not closed"),
                (Err(_), ..) if !is_all => return Step::NeedsMore,
                (Err(_), Within::Object, b'[') => Within::ArrayInObject,
                (Err(_), ..) if text.len() < MAX_RECORD_BYTES => {
                    return Step::Refusal("the JSON document is truncated");
                }
                (Err(_), ..) => return Step::Refusal("this JSON value is longer than the limit of 1 MiB for a record"),
                (Ok(length), Within::Object, _) if !self.holds_grid(&text[..length]) => {
                    self.is_at_solutions = self.has_rows && names::is_for_labels(&text[..length]);
                    return Step::Pass(length);
                }
                (Ok(length), Within::Object, b'[') if !is_grid(&text[..length], self.notation) => Within::ArrayInObject,
                (Ok(_), Within::Object, _) => return Step::Refusal(WOULD_LOSE),
                (Ok(length), Within::ArrayInObject, _) if self.is_at_solutions && self.is_full(&text[..length]) => {
                    return Step::Pass(length);
                }
                (Ok(length), ..) => {
                    self.has_rows = true;
                    return Step::Row(length);
                }
            },
        };
        self.within = entered;
        Step::Pass(1)
    }

    /// Whether every bracket so far has been closed.
    pub fn is_at_top(&self) -> bool {
        self.within == Within::Nothing
    }

    fn is_full(&self, value: &[u8]) -> bool {
        let cells = &mut [0; Shape::MAX_CELLS][..self.notation.shape.cells()];
        json::read_grid(value, self.notation, cells).is_ok() && !cells.contains(&0)
    }

    fn holds_grid(&mut self, value: &[u8]) -> bool {
        let notation = self.notation;
        // Only in an array does a damaged grid count, since it keeps its place there.
        let is_damaged =
            |string: &[u8]| string.len() > notation.shape.cells() / 2 && line::holds_grid(string, notation);
        let has_damaged =
            || value.starts_with(b"[") && value.split(|&byte| byte == b'"').skip(1).step_by(2).any(is_damaged);
        let zeros = String::from_utf8_lossy(value).replace("null", "0");
        self.finder.find(zeros.as_bytes()).next().is_some() || has_damaged()
    }
}

/// Whether a value is one grid, and not a list that holds one.
fn is_grid(value: &[u8], notation: Notation) -> bool {
    let mut children = 0;
    _ = json::for_each_child(&String::from_utf8_lossy(value), |_, _| children += 1);
    children > 1 && json::read_grid(value, notation, &mut [0; Shape::MAX_CELLS][..notation.shape.cells()]).is_ok()
}

/// Where the rows are in the start of a document.
pub(crate) fn sample_rows(text: &[u8], has_containers: bool, notation: Notation) -> impl Iterator<Item = Range<usize>> {
    let (mut scanner, mut at) = (Scanner::new(has_containers, notation), 0);
    std::iter::from_fn(move || {
        loop {
            match scanner.step(&text[at..], true) {
                Step::Pass(count) => at += count,
                Step::Row(count) => {
                    at += count;
                    return Some(at - count..at);
                }
                Step::NeedsMore | Step::Refusal(_) => return None,
            }
        }
    })
}
