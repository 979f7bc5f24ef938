//! What a line is, whatever stands around it. In doubt, it is a row.

use super::names;
use crate::{
    grid::{Notation, ParseError, Shape, is_rule, is_separator},
    table::{InputLayout, Skip},
    text::{decode, is_letter, is_placeholder, trimmed},
};

/// `#N/A`, `#VALUE!` and their kin are a spreadsheet's errors, not comments.
#[inline]
pub(crate) fn is_comment(line: &[u8]) -> bool {
    let errors = ["N/A", "VALUE!", "REF!", "NUM!", "NAME?", "DIV/0!", "NULL!"];
    match trimmed(line) {
        [b'#', rest @ ..] => !errors.iter().any(|error| rest.starts_with(error.as_bytes())),
        line => line.starts_with(b"//"),
    }
}

/// Whether a line starts with the prefix that the user has given for comments.
#[inline]
pub(crate) fn has_prefix(line: &[u8], prefix: Option<&String>) -> bool {
    prefix.is_some_and(|prefix| trimmed(line).starts_with(prefix.trim_start().as_bytes()))
}

/// Whether a line holds nothing but white space and empty fields. `""` alone is one empty value, and so a row.
pub(crate) fn is_empty(line: &[u8]) -> bool {
    let line = trimmed(line);
    line != b"\"\"" && decode(line).chars().all(|c| c.is_whitespace() || ",;:|\"".contains(c))
}

/// Why a line that is no puzzle is skipped, wherever it stands.
pub(crate) fn filler(line: &[u8]) -> Option<Skip> {
    let line = trimmed(line);
    let is_stroke = || {
        line.len() >= 3
            && !line.iter().any(u8::is_ascii_alphanumeric)
            && is_rule(&decode(line).replace([',', ';', '"'], " "))
    };
    let unquoted = line.strip_prefix(b"\"").unwrap_or(line);
    let is_excel_hint =
        unquoted.split_at_checked(4).is_some_and(|(start, rest)| start.eq_ignore_ascii_case(b"sep=") && is_empty(rest));
    match line {
        _ if is_empty(line) => Some(Skip::Empty),
        _ if is_comment(line) => Some(Skip::Comment),
        b"[" | b"]" | b"];" | [b'`', b'`', b'`', ..] => Some(Skip::Decoration),
        _ => (is_excel_hint || is_stroke()).then_some(Skip::Decoration),
    }
}

/// Whether a line that starts like a comment may be a row of a table, with an id such as `#12`. Spreadsheets have no
/// comments, but where spaces, colons or bars part the columns, only a number makes an id.
pub(crate) fn may_start_with_id(line: &[u8], layout: InputLayout) -> bool {
    match layout {
        InputLayout::Table { delimiter: b',' | b';' | b'\t' } => true,
        InputLayout::Table { .. } => matches!(trimmed(line), [b'#', b'0'..=b'9', ..]),
        _ => false,
    }
}

pub(crate) const RULED_OUT: &str = "this HoDoKu library line rules out candidates, and cannot be read as clues; \
                                    have HoDoKu copy it as a grid of pencilmarks";

/// Whether a line is `:technique:digits:puzzle:candidates:...`, with some candidates as digit, row and column.
pub(crate) fn rules_out_candidates(line: &[u8]) -> bool {
    let Some(rest) = trimmed(line).strip_prefix(b":") else { return false };
    let mut fields = rest.split(|&byte| byte == b':').skip(2);
    fields.next().is_some_and(|puzzle| puzzle.len() >= Shape::CLASSIC.cells())
        && fields.next().is_some_and(|list| list.iter().any(u8::is_ascii_digit))
}

/// The number of clues, if the text is a grid.
pub(crate) fn clues(text: &[u8], notation: Notation) -> Result<usize, ParseError> {
    let cells = &mut [0; Shape::MAX_CELLS][..notation.shape.cells()];
    notation.read(trimmed(text), cells).map(|()| crate::grid::clue_count(cells))
}

pub(crate) fn has_blanks(text: &[u8], notation: Notation) -> bool {
    clues(text, notation).is_ok_and(|clues| clues < notation.shape.cells())
}

/// The runs of exactly as many cells as a grid has.
pub(crate) fn whole_grids(text: &[u8], notation: Notation) -> impl Iterator<Item = &[u8]> {
    text.split(move |&byte| notation.cell_value(byte).is_none()).filter(move |run| run.len() == notation.shape.cells())
}

/// Whether some text holds a grid, whole or damaged.
pub(crate) fn holds_grid(text: &[u8], notation: Notation) -> bool {
    if whole_grids(text, notation).next().is_some() {
        return true;
    }
    let is_cell = |c: char| u8::try_from(c).is_ok_and(|byte| notation.cell_value(byte).is_some());
    let whole = decode(text);
    let symbols = whole.chars().filter(|&c| !is_separator(c));
    let (cells, all) = symbols.fold((0, 0), |(cells, all), c| (cells + usize::from(is_cell(c)), all + 1));
    let is_wordless = |word: &str| match word.len() {
        ..16 => false,
        16..60 => word.chars().all(is_cell),
        60.. => word.chars().filter(char::is_ascii_digit).count() >= 10,
    };
    let is_rounded =
        |word: &str| word.split_once(['e', 'E']).is_some_and(|(_, power)| power.starts_with('+') && power != "+00");
    // Where each cell has a field, a blank may be an empty one.
    let fields = text.iter().filter(|byte| b",;\t".contains(byte)).count() + 1;
    (cells >= notation.shape.cells() / 2 || cells > 0 && fields >= notation.shape.cells()) && cells * 10 >= all * 7
        || whole.split(is_separator).any(is_wordless)
        || whole.split([' ', ',', ';', '\t']).any(|word| is_rounded(word) && is_number(word.as_bytes()))
        || matches!(clues(text, notation), Ok(_) | Err(ParseError::OtherSize(12..)))
}

pub(crate) fn is_number(text: &[u8]) -> bool {
    let text = decode(trimmed(text));
    // Rust also reads `NaN` and `inf`.
    text.contains(|c: char| c.is_ascii_digit()) && text.trim_matches('"').parse::<f64>().is_ok()
}

/// A whole number that is too short to be a row of a grid.
pub(crate) fn is_count(line: &[u8]) -> bool {
    matches!(trimmed(line), [b'1'..=b'9', rest @ ..] if rest.len() < 8 && rest.iter().all(u8::is_ascii_digit))
}

/// Whether two letters stand side by side that are no blanks.
pub(crate) fn has_word(text: &[u8]) -> bool {
    text.windows(2).any(|pair| pair.iter().all(|byte| byte.is_ascii_alphabetic() && !byte.eq_ignore_ascii_case(&b'x')))
}

/// Whether a line is words for people.
pub(crate) fn is_prose(line: &[u8], notation: Notation) -> bool {
    let text = decode(trimmed(line));
    // An x alone is a blank.
    let has_words =
        text.matches(is_letter).count() >= 2 && text.contains(|c: char| is_letter(c) && !c.eq_ignore_ascii_case(&'x'));
    let is_unbroken = text.len() > 70 && text.bytes().all(|byte| byte.is_ascii_alphanumeric());
    has_words && !is_placeholder(line) && !is_unbroken && !text.starts_with('#') && !holds_grid(line, notation)
}

/// Prose that may be skipped. With no capital, number or colon, words are as likely a value gone wrong.
pub(crate) fn is_title(line: &[u8], notation: Notation) -> bool {
    let is_bare = trimmed(line).iter().all(|&byte| byte.is_ascii_lowercase() || b" -_\"".contains(&byte));
    is_prose(line, notation) && (!is_bare || names::is_for_labels(line))
}
