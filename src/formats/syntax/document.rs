//! Where the rows of a JSON document are: in its arrays, or under the keys of its objects.

use std::borrow::Cow;

use memchr::memchr2;

use super::{
    json::{Unfinished, children, value_length},
    line, names,
    records::MAX_RECORD_BYTES,
};
use crate::{
    grid::{Finder, Notation, Shape, clue_count, is_label_of},
    table::json,
    text::is_placeholder,
};

pub(crate) const WOULD_LOSE: &str = "this JSON document has a puzzle that is in none of its rows, and would be lost; \
                                     it can be read as free text";

/// Each level is searched for its end once more, so there must be few.
pub(crate) const MAX_DEPTH: usize = 16;

/// The column for the key of a row in an object.
pub(crate) const KEY: &str = "\"key\"";

/// What the next bytes of a document are.
pub(crate) enum Next {
    Pass(usize),
    Row(usize),
    NeedsMore,
    Refusal(&'static str),
}

pub(crate) struct DocumentScanner {
    /// The closing bracket of each container that has been entered.
    closers: Vec<u8>,
    /// The key of the next member, and that of the last row, as they are written.
    key: Option<Vec<u8>>,
    row_key: Option<Vec<u8>>,
    has_rows: bool,
    /// Whether the present object has had a row.
    is_among_rows: bool,
    has_containers: bool,
    notation: Notation,
    finder: Finder,
}

impl DocumentScanner {
    pub fn new(has_containers: bool, notation: Notation) -> DocumentScanner {
        DocumentScanner {
            closers: Vec::new(),
            key: None,
            row_key: None,
            has_rows: false,
            is_among_rows: false,
            has_containers,
            notation,
            finder: Finder::new(notation),
        }
    }

    /// `is_all` says that no more text will come, or that the next value has outgrown a record.
    pub fn step(&mut self, text: &[u8], is_all: bool) -> Next {
        let Some(&first) = text.first() else { return Next::NeedsMore };
        match gap_length(text, is_all) {
            None => return Next::NeedsMore,
            Some(0) => {}
            Some(gap) => return Next::Pass(gap),
        }
        if self.closers.pop_if(|closer| *closer == first).is_some() {
            self.is_among_rows = false;
            return Next::Pass(1);
        }
        let (is_container, is_member) = (matches!(first, b'[' | b'{'), self.closers.last() == Some(&b'}'));
        if is_container && self.has_containers && self.is_at_top() {
            return self.enter(first, None);
        }
        match value_length(&text[..text.len().min(MAX_RECORD_BYTES)]) {
            Ok(0) => Next::Refusal("not valid JSON: this bracket closes nothing"),
            Ok(length) if is_member => self.member(&text[..length]),
            Ok(length) => self.row(None, length),
            Err(Unfinished::OpenString) => Next::Refusal("not valid JSON: a string is not closed"),
            Err(_) if !is_all => Next::NeedsMore,
            Err(_) if is_member && is_container => {
                let key = self.key.take();
                self.enter(first, key.as_deref())
            }
            Err(_) if text.len() < MAX_RECORD_BYTES => Next::Refusal("the JSON document is truncated"),
            Err(_) => Next::Refusal("this JSON value is longer than the limit of 1 MiB for a record"),
        }
    }

    /// Whether every bracket so far has been closed.
    pub fn is_at_top(&self) -> bool {
        self.closers.is_empty()
    }

    /// The row that has just been found, with its key as a column if it has one.
    pub fn with_key<'a>(&self, row: &'a [u8]) -> Cow<'a, [u8]> {
        let Some(key) = &self.row_key else { return row.into() };
        let rest = match row {
            [b'{', members @ ..] if members.trim_ascii() != b"}" => members.to_vec(),
            _ => match labelled_pair(row, self.notation) {
                Some([puzzle, label]) => format!("\"puzzle\":{puzzle},\"solution\":{label}}}").into_bytes(),
                None => [b"\"puzzle\":", row, b"}"].concat(),
            },
        };
        [b"{", KEY.as_bytes(), b":", key, b",", &rest].concat().into()
    }

    fn enter(&mut self, bracket: u8, key: Option<&[u8]>) -> Next {
        if self.has_rows && key.is_some_and(names::is_for_solutions) {
            return Next::Refusal("these solutions cannot be paired with the rows before them; give each row its own");
        }
        if self.closers.len() == MAX_DEPTH {
            return Next::Refusal("this JSON document is nested too deeply");
        }
        self.closers.push(if bracket == b'[' { b']' } else { b'}' });
        self.is_among_rows = false;
        Next::Pass(1)
    }

    /// Rows with keys and rows without are hardly of one table: the fewer are an example, or the like.
    fn row(&mut self, key: Option<Vec<u8>>, length: usize) -> Next {
        if self.has_rows && key.is_some() != self.row_key.is_some() {
            return Next::Refusal(WOULD_LOSE);
        }
        (self.row_key, self.has_rows, self.is_among_rows) = (key, true, true);
        Next::Row(length)
    }

    /// A key of an object, or its value.
    fn member(&mut self, value: &[u8]) -> Next {
        let Some(key) = self.key.take() else {
            self.key = Some(value.to_vec());
            // At 4x4, an id may be as long as a grid.
            let is_puzzle = line::has_blanks(value, self.notation) && self.notation.shape.side() > 4;
            return if is_puzzle { Next::Refusal(WOULD_LOSE) } else { Next::Pass(value.len()) };
        };
        if clues_in(value, self.notation).is_some() {
            // Under the name of a column, it shows that the object is one row after all.
            return if names::is_for_grids(&key) {
                Next::Refusal(WOULD_LOSE)
            } else {
                self.row(Some(key), value.len())
            };
        }
        let has_grid = self.finder.finds_any(value);
        match value[0] {
            b'{' if has_grid && is_record(value, self.notation, &mut self.finder) => self.row(Some(key), value.len()),
            b'[' if has_grid && labelled_pair(value, self.notation).is_some() => self.row(Some(key), value.len()),
            b'{' | b'[' if has_grid => self.enter(value[0], Some(&key)),
            b'[' if !self.is_among_rows && self.holds_damaged_grid(value) => self.enter(b'[', Some(&key)),
            _ if self.is_failed_row(&key, value) || self.holds_damaged_grid(value) && !has_grid => {
                self.row(Some(key), value.len())
            }
            _ if has_grid => Next::Refusal(WOULD_LOSE),
            _ => Next::Pass(value.len()),
        }
    }

    /// Whether a member with no puzzle is a row, which keeps its place. Any two of its key, its value and the rows before
    /// it must show that.
    fn is_failed_row(&self, key: &[u8], value: &[u8]) -> bool {
        let is_for_puzzles =
            |key: &Option<String>| key.as_ref().is_some_and(|key| names::is_only_for_puzzles(key.as_bytes()));
        let looks_like_row = match value[0] {
            b'{' => children(value).is_some_and(|members| members.iter().any(|member| is_for_puzzles(&member.0))),
            _ => is_placeholder(value) || !line::has_word(value) && line::holds_grid(value, self.notation),
        };
        let signs = [key.iter().any(u8::is_ascii_digit), looks_like_row, self.is_among_rows];
        signs.into_iter().filter(|&sign| sign).count() >= 2 || key == b"\"0\"" || key == b"\"1\""
    }

    fn holds_damaged_grid(&self, value: &[u8]) -> bool {
        let (notation, mut strings) = (self.notation, value.split(|&byte| byte == b'"').skip(1).step_by(2));
        let cells_in = |string: &[u8]| string.iter().filter(|&&byte| notation.cell_value(byte).is_some()).count();
        strings.any(|string| cells_in(string) > notation.shape.cells() * 7 / 8 && line::holds_grid(string, notation))
    }
}

/// The length of the white space and punctuation, the comment or the code fence that starts a text. `None` if that needs
/// more of it.
pub(crate) fn gap_length(text: &[u8], is_all: bool) -> Option<usize> {
    match text {
        [b'#' | b'/' | b'`', ..] => memchr2(b'\n', b'\r', text).or(is_all.then_some(text.len())),
        _ => Some(text.iter().take_while(|byte| b" \t\n\r,:\x1a".contains(byte)).count()),
    }
}

/// The cells of a value that is one grid, and not a list that holds one.
pub(crate) fn cells_of(value: &[u8], notation: Notation) -> Option<Vec<u8>> {
    let mut cells = vec![0; notation.shape.cells()];
    let is_grid = !value.starts_with(b"{")
        && value.len() < 64 * Shape::MAX_CELLS
        && json::read_grid(value, notation, &mut cells).is_ok();
    (is_grid && !(value.starts_with(b"[") && children(value).is_some_and(|list| list.len() < 2))).then_some(cells)
}

/// The two elements of a list that is a puzzle and its label.
fn labelled_pair(value: &[u8], notation: Notation) -> Option<[String; 2]> {
    let elements = children(Some(value).filter(|value| value.starts_with(b"["))?)?;
    let [puzzle, label] = <[_; 2]>::try_from(elements).ok()?.map(|(_, element)| element);
    let is_pair = is_label_of(&cells_of(label.as_bytes(), notation)?, &cells_of(puzzle.as_bytes(), notation)?);
    is_pair.then_some([puzzle, label])
}

fn clues_in(value: &[u8], notation: Notation) -> Option<usize> {
    cells_of(value, notation).map(|cells| clue_count(&cells))
}

/// Whether an object is one row: it has a grid of its own, perhaps inside some text, and is not keyed by id.
fn is_record(object: &[u8], notation: Notation, finder: &mut Finder) -> bool {
    let mut is_own_grid =
        |value: &[u8]| clues_in(value, notation).is_some() || value.starts_with(b"\"") && finder.finds_any(value);
    let has_grid = children(object).is_none_or(|members| members.iter().any(|member| is_own_grid(member.1.as_bytes())));
    has_grid && !is_keyed_by_id(object, notation)
}

/// Whether the grids of an object are rows, and not the columns of one: they are several puzzles, or several full grids
/// and no puzzle, and none has the name of a column.
pub(crate) fn is_keyed_by_id(object: &[u8], notation: Notation) -> bool {
    let (mut puzzles, mut grids, mut has_number) = (0, 0, false);
    for (key, value) in children(object).unwrap_or_default() {
        let (Some(key), Some(clues)) = (key, clues_in(value.as_bytes(), notation)) else { continue };
        if names::is_for_grids(key.as_bytes()) {
            return false;
        }
        grids += 1;
        puzzles += usize::from(clues < notation.shape.cells());
        has_number |= key.parse::<u64>().is_ok();
    }
    grids > 1 && puzzles != 1 || grids == 1 && has_number
}

/// A row in the start of a document: as it is written, and with its key.
pub(crate) struct SampledRow<'a> {
    pub value: &'a [u8],
    pub text: Cow<'a, [u8]>,
}

pub(crate) fn sample_rows(
    mut text: &[u8],
    has_containers: bool,
    notation: Notation,
) -> impl Iterator<Item = SampledRow<'_>> {
    let mut scanner = DocumentScanner::new(has_containers, notation);
    std::iter::from_fn(move || {
        loop {
            match scanner.step(text, true) {
                Next::Pass(count) => text = &text[count..],
                Next::Row(count) => {
                    let value = text.split_off(..count)?;
                    return Some(SampledRow { value, text: scanner.with_key(value) });
                }
                Next::NeedsMore | Next::Refusal(_) => return None,
            }
        }
    })
}
