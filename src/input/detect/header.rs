//! Telling the header and the titles from the first rows, which may be bad.

use crate::{
    input::{Layout, looks, plain, split::Splitter},
    text::decode,
};

/// What the records before the first one that resembles a puzzle turn out to be.
#[derive(Default)]
pub(super) struct Preamble {
    /// The number of records that are not rows.
    pub length: usize,
    /// The header's index among them, and its names.
    pub header: Option<(usize, Vec<Vec<u8>>)>,
}

pub(super) fn fields_of(record: &[u8], layout: Layout) -> Vec<Vec<u8>> {
    let Layout::Table { delimiter } = layout else { return vec![plain::split(record).0.to_vec()] };
    let mut fields = Vec::new();
    Splitter::default().split(record, delimiter, |field| fields.push(field.to_vec()));
    fields
}

/// The header that pandas writes for columns with no names, after an empty field if it writes the index.
pub(super) fn is_numbered(fields: &[Vec<u8>]) -> bool {
    let numbers = if fields.len() > 1 && fields[0].is_empty() { &fields[1..] } else { fields };
    !numbers.is_empty()
        && numbers.iter().enumerate().all(|(index, field)| looks::trimmed(field) == index.to_string().as_bytes())
}

/// The same over a column for each cell, where it resembles a puzzle.
pub(super) fn numbers_cells(line: &[u8]) -> bool {
    (line.starts_with(b"0,1,") || line.starts_with(b",0,"))
        && is_numbered(&fields_of(line, Layout::Table { delimiter: b',' }))
}

/// Whether some field is nothing but a name for puzzles.
pub(super) fn names_a_puzzle_column(fields: &[Vec<u8>]) -> bool {
    fields.iter().any(|field| looks::names_puzzles(field) && !looks::trimmed(field).contains(&b' '))
}

/// `leading` is the records before the first that resembles a puzzle. The rows have `width` fields, with a puzzle
/// in `column`. If there are no puzzles, only a header that says so is believed.
pub(super) fn find(leading: &[&[u8]], layout: Layout, width: usize, column: usize, has_puzzles: bool) -> Preamble {
    let split: Vec<_> = leading.iter().map(|record| fields_of(uncommented(record), layout)).collect();
    let is_number = |field: &Vec<u8>| decode(looks::trimmed(field)).parse::<f64>().is_ok();
    let filled = |index: usize| split[index].iter().filter(|field| !looks::trimmed(field).is_empty()).count();
    // pandas leaves the name of its index empty.
    let has_names = |index: usize| {
        filled(index) > 1 || width == 2 && column == 1 && split[index].first().is_some_and(Vec::is_empty)
    };
    let is_sure = |&index: &usize| {
        let (fields, is_comment) = (&split[index], looks::is_comment(leading[index]));
        let is_named = match layout {
            Layout::Table { delimiter } if delimiter != b' ' && !is_comment && has_puzzles => {
                fields.get(column).is_some_and(|name| looks::names_puzzles(name)) && has_names(index)
            }
            _ => names_a_puzzle_column(fields) && (fields.len() == width || !has_puzzles && !is_comment),
        };
        is_named && !fields.iter().any(is_number) && !(is_comment && width == 1) || has_puzzles && is_numbered(fields)
    };
    let is_likely = |&index: &usize| {
        let fields = &split[index];
        let spans_table = has_names(index) && (fields.len() >= width || layout != Layout::Table { delimiter: b' ' });
        let is_name = |name: &Vec<u8>| {
            decode(name).contains(char::is_alphabetic) && !is_number(name) && !looks::is_placeholder(name)
        };
        let names_column = fields.get(column).is_some_and(is_name) && !fields[column].starts_with(b"#");
        let is_worded = looks::is_prose(leading[index]) && !looks::is_filler(leading[index]);
        has_puzzles && spans_table && names_column && is_worded && !fields.first().is_some_and(is_number)
    };
    let widest = |index: &usize| filled(*index).min(width);
    let header =
        (0..leading.len()).filter(is_sure).max_by_key(|index| (widest(index), names_a_puzzle_column(&split[*index])));
    let header = header.or_else(|| (0..leading.len()).rev().filter(is_likely).max_by_key(widest));

    let is_title = |index: usize| match filled(index) {
        _ if !has_puzzles => false,
        // One word in a row as wide as the others is a name or a key with no puzzle.
        1 if width > 1 && split[index].len() == width && !leading[index].contains(&b' ') => false,
        ..=1 if looks::is_prose(leading[index]) => !looks::is_bare_words(leading[index]),
        ..=1 if numbers_cells(leading[index]) => true,
        ..=1 => index == first_text(leading) && looks::is_count(leading[index]),
        _ => looks::is_prose(leading[index]) && (split[index].len() != width || layout.quoting().is_none()),
    };
    let length = match header {
        Some(index) => index + 1,
        None => (0..leading.len()).take_while(|&index| looks::is_filler(leading[index]) || is_title(index)).count(),
    };
    Preamble { length, header: header.map(|index| (index, split[index].clone())) }
}

/// R gives its column of row names no field in the header, so that each name stands before its column.
pub(super) fn lacks_first_name(names: &[Vec<u8>], width: usize, column: usize) -> bool {
    let is_for_puzzles = |name: &Vec<u8>| looks::names_puzzles(name) && name.iter().all(u8::is_ascii_alphabetic);
    names.len() + 1 == width && names.iter().rposition(is_for_puzzles).is_some_and(|at| at + 1 == column)
}

/// The first record that is neither filler nor prose: the only place for a count of the puzzles.
fn first_text(leading: &[&[u8]]) -> usize {
    leading.iter().take_while(|record| looks::is_filler(record) || looks::is_prose(record)).count()
}

/// NumPy writes its header as a comment.
fn uncommented(record: &[u8]) -> &[u8] {
    record.strip_prefix(b"# ").unwrap_or(record)
}
