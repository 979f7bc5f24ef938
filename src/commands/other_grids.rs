//! Rearranging the grids in a row's other columns along with its puzzle, in whatever text they stand.

use std::borrow::Cow;

use crate::{
    error::{Error, Result},
    grid::{AnyGrid, Finder, Notation},
    symmetry::Symmetry,
    table::{Batch, Column, Field, Kind, Role, Type, Value},
    text::{decode, excerpt},
};

pub(super) const OTHER_GRIDS: Column = Column::new("grids", Type::Text).role(Role::RewritesGrids);

/// What `canon` adds is as true of a copy as of its original.
const CANONICAL: &[u8] = b"canonical";

pub(super) struct OtherGrids {
    notation: Notation,
    finder: Finder,
}

impl OtherGrids {
    pub fn new(notation: Notation) -> OtherGrids {
        OtherGrids { notation, finder: Finder::new(notation) }
    }

    /// What a field becomes in a copy of its row. It is null if that is the same.
    pub fn in_copy(&mut self, batch: &Batch, row: usize, column: usize, symmetry: &Symmetry) -> Result<Value<'static>> {
        let name = &batch.schema.names[column];
        if name == CANONICAL {
            return Ok(Value::Null);
        }
        self.rearranged(batch.fields.get(row, column), symmetry).ok_or_else(|| {
            let cause = format!("the grids in column {} cannot be rearranged in its copies", excerpt(name));
            Error::usage(format_args!("{cause}; leave it out with sample --select"))
        })
    }

    /// `None` if a grid is written in a way that cannot be kept.
    fn rearranged(&mut self, field: Field<'_>, symmetry: &Symmetry) -> Option<Value<'static>> {
        let is_json = field.kind == Kind::Json && !field.raw.starts_with(b"\"");
        let (text, notation) = (field.text(), self.notation);
        let mut whole = AnyGrid::empty(notation.shape);
        let mut found: Vec<_> = match field.read_grid(notation, whole.digits_mut()) {
            Ok(()) => vec![(0..text.len(), whole)],
            Err(_) => self.finder.find(&text).map(|it| (it.span, AnyGrid::copy_of(notation.shape, it.cells))).collect(),
        };
        if found.is_empty() {
            return Some(Value::Null);
        }
        let mut text = text.into_owned();
        // From the last, since a number may change its length.
        while let Some((span, grid)) = found.pop() {
            let rewritten = rewrite(&text[span.clone()], &grid, symmetry, notation)?;
            text.splice(span, rewritten);
        }
        let text = Cow::Owned(decode(&text).into_owned());
        Some(if is_json { Value::Json(text) } else { Value::Text(text) })
    }
}

/// A grid's text with new cells between the old separators.
fn rewrite(text: &[u8], grid: &AnyGrid, symmetry: &Symmetry, notation: Notation) -> Option<Vec<u8>> {
    let mut image = *grid;
    symmetry.apply_to(grid.digits(), image.digits_mut());
    let is_symbol = |byte: u8| notation.cell_value(byte).is_some();
    let in_word = |byte: u8| byte.is_ascii_alphanumeric() || b"._*".contains(&byte);
    let symbol = |digit: u8| vec![notation.symbols.symbol(digit)];
    let number = |digit: u8| digit.to_string().into_bytes();
    let (characters, words) = (text.chunks(1), text.chunk_by(|&a, &b| in_word(a) == in_word(b)));
    // A list has numbers. Elsewhere a dash is a blank, unless it draws a rule.
    respell(words, &in_word, &number, [grid, &image])
        .or_else(|| respell(characters.clone(), &is_symbol, &symbol, [grid, &image]))
        .or_else(|| respell(characters, &|byte| is_symbol(byte) && byte != b'-', &symbol, [grid, &image]))
}

/// Joins the pieces of a text, with the new grid's cells in place of the old one's. `None` if those pieces that start
/// like a cell do not spell the old grid.
fn respell<'t>(
    pieces: impl Iterator<Item = &'t [u8]> + Clone,
    starts_cell: &dyn Fn(u8) -> bool,
    spell: &dyn Fn(u8) -> Vec<u8>,
    [old, new]: [&AnyGrid; 2],
) -> Option<Vec<u8>> {
    let cells: Vec<&[u8]> = pieces.clone().filter(|piece| starts_cell(piece[0])).collect();
    if cells.len() != old.digits().len() {
        return None;
    }
    let blank = old.digits().iter().position(|&digit| digit == 0).map_or(Vec::new(), |cell| cells[cell].to_vec());
    let spellings: Vec<_> = [blank].into_iter().chain((1..=old.shape().side() as u8).map(spell)).collect();
    let spelt = |digit: &u8| &spellings[usize::from(*digit)][..];
    if !cells.iter().zip(old.digits()).all(|(cell, digit)| cell.eq_ignore_ascii_case(spelt(digit))) {
        return None;
    }
    let (mut digits, mut text) = (new.digits().iter(), Vec::new());
    for piece in pieces {
        text.extend_from_slice(if starts_cell(piece[0]) { spelt(digits.next()?) } else { piece });
    }
    Some(text)
}
