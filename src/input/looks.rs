//! What a line or a name looks like. These are the rules that decide what is skipped, and they err towards keeping.

use crate::{
    Grid, ParseError,
    grid::{cell_value, is_cell, is_rule, is_separator},
    text::decode,
};

const PUZZLE_WORDS: [&str; 11] =
    ["puzzle", "quiz", "question", "sudoku", "grid", "board", "problem", "input", "given", "mission", "task"];
const LABEL_WORDS: [&str; 7] = ["solution", "solved", "answer", "label", "target", "output", "predict"];
const FOOTER_WORDS: [&str; 9] = ["total", "totals", "subtotal", "grand", "sum", "count", "average", "end", "eof"];
/// What programs write where a value is missing or has failed.
const PLACEHOLDERS: &str = "na,n/a,nan,<na>,null,none,nil,\\n,error,invalid,failed,timeout,no solution,\
                            multiple,unsolvable,malformed,undecided";

/// The text without white space, a byte-order mark left by `cat`, or DOS's end-of-file mark.
pub(super) fn trimmed(text: &[u8]) -> &[u8] {
    let text = text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text).trim_ascii();
    text.strip_suffix(b"\x1a").map_or(text, <[u8]>::trim_ascii)
}

/// `#N/A`, `#VALUE!` and their kin are a spreadsheet's errors, not comments.
pub(super) fn is_comment(line: &[u8]) -> bool {
    let line = trimmed(line);
    let errors = ["#N/A", "#VALUE!", "#REF!", "#NUM!", "#NAME?", "#DIV/0!", "#NULL!"];
    (line.starts_with(b"#") || line.starts_with(b"//"))
        && !errors.iter().any(|error| line.starts_with(error.as_bytes()))
}

/// Whether a line holds nothing but white space and empty fields. `""` alone is one empty value, and so a row.
pub(super) fn is_blank(line: &[u8]) -> bool {
    let line = trimmed(line);
    line != b"\"\"" && decode(line).chars().all(|c| c.is_whitespace() || ",;:|\"".contains(c))
}

/// Whether a line that holds no puzzle gives no result wherever it stands.
pub(super) fn is_filler(line: &[u8]) -> bool {
    let line = trimmed(line);
    let is_marker = line.starts_with(b"```") || matches!(line, b"[" | b"]");
    let is_stroke = line.len() >= 3
        && !line.iter().any(u8::is_ascii_alphanumeric)
        && is_rule(&decode(line).replace([',', ';', '"'], " "));
    is_blank(line) || is_comment(line) || names_a_separator(line) || is_marker || is_stroke
}

/// Excel's `sep=;`.
fn names_a_separator(line: &[u8]) -> bool {
    let line = line.strip_prefix(b"\"").unwrap_or(line);
    line.split_at_checked(4).is_some_and(|(start, rest)| start.eq_ignore_ascii_case(b"sep=") && is_blank(rest))
}

/// Whether some text is a puzzle, or was one before it was damaged.
pub(crate) fn resembles_puzzle(text: &[u8]) -> bool {
    has_whole_grid(text) || resembles_damaged_puzzle(text)
}

/// Whether there are exactly 81 cells in a row somewhere in the text.
pub(super) fn has_whole_grid(text: &[u8]) -> bool {
    text.split(|&byte| cell_value(byte).is_none()).any(|run| run.len() == 81)
}

fn resembles_damaged_puzzle(text: &[u8]) -> bool {
    let mostly_cells = |text: &str, at_least: usize| {
        let symbols = text.chars().filter(|&c| !is_separator(c));
        let (cells, all) = symbols.fold((0, 0), |(cells, all), c| (cells + usize::from(is_cell(c)), all + 1));
        cells >= at_least && cells * 10 >= all * 7
    };
    let whole = decode(text);
    let is_wordless = |word: &str| word.len() >= 60 && word.chars().filter(char::is_ascii_digit).count() >= 10;
    mostly_cells(&whole, 40)
        || whole.split(is_separator).any(|word| is_wordless(word) || mostly_cells(word, 16) && !word.contains(':'))
        || whole
            .split([' ', ',', ';', '\t'])
            .any(|word| matches!(Grid::parse(word.as_bytes()), Err(ParseError::Rounded(_))))
        || matches!(Grid::parse(text), Ok(_) | Err(ParseError::Rounded(_) | ParseError::OtherSize(12..)))
}

/// Whether a line is words for people, as a title is.
pub(super) fn is_prose(line: &[u8]) -> bool {
    let text = decode(trimmed(line)).to_lowercase();
    // An x alone is a blank.
    let has_words =
        text.matches(char::is_alphabetic).count() >= 2 && text.contains(|c: char| c.is_alphabetic() && c != 'x');
    let is_unbroken = text.len() > 70 && text.bytes().all(|byte| byte.is_ascii_alphanumeric());
    has_words && !is_placeholder(line) && !is_unbroken && !text.starts_with('#') && !resembles_puzzle(line)
}

/// Whether some text is a word that stands where a puzzle should.
pub(super) fn is_placeholder(text: &[u8]) -> bool {
    let text = decode(trimmed(text));
    PLACEHOLDERS.split(',').any(|word| word.eq_ignore_ascii_case(text.trim_matches('"')))
}

/// Whether some text is only lower-case words. With no capital, number or colon, it is as likely a value gone wrong
/// as a title.
pub(super) fn is_bare_words(text: &[u8]) -> bool {
    trimmed(text).iter().all(|&byte| byte.is_ascii_lowercase() || b" -_\"".contains(&byte)) && !names_labels(text)
}

/// Whether a last line with these fields is a footer. One odd word is more likely a value gone wrong.
pub(super) fn is_footer(line: &[u8], fields: &[Vec<u8>]) -> bool {
    let filled: Vec<_> = fields.iter().map(|field| decode(trimmed(field))).filter(|field| !field.is_empty()).collect();
    let Some(first) = filled.first().map(|field| field.to_lowercase()) else { return false };
    let first_word = first.split(|c: char| !c.is_alphabetic()).find(|word| !word.is_empty()).unwrap_or_default();
    // The sum of a column of digits looks like a damaged puzzle.
    let is_sum = fields.len() > 1 && first.trim_end_matches(':') == "total";
    // Two words before an empty field may be somebody's name, in a row with no puzzle.
    let is_name = fields.len() > 1 && first.split(' ').count() == 2 && !first.contains(':');
    let is_sentence = filled.len() == 1 && first.contains(' ') && !is_name && !is_bare_words(filled[0].as_bytes());
    is_sum || is_prose(line) && (FOOTER_WORDS.contains(&first_word) || is_sentence)
}

/// A whole number that is too short to be a row of a grid.
pub(super) fn is_count(line: &[u8]) -> bool {
    matches!(trimmed(line), [b'1'..=b'9', rest @ ..] if rest.len() < 8 && rest.iter().all(u8::is_ascii_digit))
}

/// Whether a column's name says that it holds the puzzles.
pub(super) fn names_puzzles(name: &[u8]) -> bool {
    has_word(name, &PUZZLE_WORDS) && !names_labels(name)
}

pub(super) fn names_labels(name: &[u8]) -> bool {
    has_word(name, &LABEL_WORDS)
}

/// Whether a name alone shows that its column is for solutions, as `label` or `output` does not.
pub(super) fn names_solutions(name: &[u8]) -> bool {
    has_word(name, &["solution", "answer"])
}

fn has_word(name: &[u8], words: &[&str]) -> bool {
    let name = decode(trimmed(name)).to_lowercase();
    name.len() <= 32
        && name.split(|c: char| !c.is_alphabetic()).any(|part| words.iter().any(|word| part.starts_with(word)))
}
