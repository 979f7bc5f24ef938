//! The columns that commands add, and their values.

use std::{borrow::Cow, io::Write};

use crate::grid::{Notation, append_zeros};

/// What a column holds, for the formats that ask.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Type {
    Grid,
    Integer,
    /// An integer that may need all of 64 bits.
    Index,
    Decimal,
    Boolean,
    Text,
    /// A list or an object.
    Json,
    /// A list of objects, each with some of these members, which are integers or text.
    Records(&'static [Column]),
    /// One such object.
    Record(&'static [Column]),
}

/// When a column is written, and where.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    /// After the input's.
    Added,
    /// Only if it is selected.
    Offered,
    /// In place of the input's puzzles, in the rows where it is not null.
    ReplacesPuzzle,
    /// Likewise for the input's labels. If there are none, it is added.
    ReplacesLabel,
    /// First. The input's puzzles and labels are then left out, and its other columns are those of the first file.
    Leading,
    /// Among the leading columns, unless the input has its own of this name.
    StandIn,
    /// In place of the first file's puzzles, in every row. The other columns are as for [`Role::Leading`].
    SetsPuzzle,
    /// Likewise for the labels.
    SetsLabel,
    /// In place of each of the input's other columns that holds grids, in the rows where it is not null.
    RewritesGrids,
    /// Likewise for its column `split`, if it has one.
    RewritesSplit,
}

impl Role {
    pub fn rewrites(self) -> bool {
        matches!(self, Role::RewritesGrids | Role::RewritesSplit)
    }
}

/// A column that a command can fill. Each is a constant, so a mistyped name does not compile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Column {
    pub name: &'static str,
    pub kind: Type,
    pub role: Role,
}

impl Column {
    /// These three are offered for any input, and filled from the batch.
    pub const FILE: Column = Column::new("file", Type::Text).role(Role::Offered);
    pub const LINE: Column = Column::new("line", Type::Integer).role(Role::Offered);
    pub const CLUES: Column = Column::new("clues", Type::Integer).role(Role::Offered);

    pub const fn new(name: &'static str, kind: Type) -> Column {
        Column { name, kind, role: Role::Added }
    }

    pub const fn role(self, role: Role) -> Column {
        Column { role, ..self }
    }
}

/// What a command puts in a column.
#[derive(Clone, Debug, Default)]
pub(crate) enum Value<'a> {
    #[default]
    Null,
    Grid(&'a [u8]),
    /// A grid whose blanks are written as zeros, not as dots.
    ZeroGrid(&'a [u8]),
    Integer(u64),
    Decimal(f64),
    Boolean(bool),
    /// One of our own words, which needs no quotes and no escapes.
    Word(Cow<'a, str>),
    /// JSON of our own, on one line. It nests in JSON Lines, and is a field of text in a table.
    Json(Cow<'a, str>),
    /// Anything else. It is kept from becoming a formula.
    Text(Cow<'a, str>),
    /// A line of the input, in whatever encoding that has.
    Record(&'a [u8]),
}

impl<'a> Value<'a> {
    #[inline]
    pub fn word(word: &'a str) -> Value<'a> {
        Value::Word(Cow::Borrowed(word))
    }

    /// Writes it with no quotes and no escapes.
    #[inline(always)]
    pub fn write_bare(&self, notation: Notation, bytes: &mut Vec<u8>) {
        match self {
            Value::Null => {}
            Value::Grid(cells) => write_grid(cells, b'.', notation, bytes),
            Value::ZeroGrid(cells) => write_grid(cells, b'0', notation, bytes),
            Value::Integer(number) => bytes.extend_from_slice(itoa::Buffer::new().format(*number).as_bytes()),
            Value::Decimal(number) => _ = write!(bytes, "{number:?}"),
            Value::Boolean(truth) => _ = write!(bytes, "{truth}"),
            Value::Word(text) | Value::Json(text) | Value::Text(text) => bytes.extend_from_slice(text.as_bytes()),
            Value::Record(record) => bytes.extend_from_slice(record),
        }
    }
}

#[inline(always)]
fn write_grid(cells: &[u8], blank: u8, notation: Notation, bytes: &mut Vec<u8>) {
    let start = bytes.len();
    append_zeros(bytes, cells.len());
    notation.write(cells, blank, &mut bytes[start..]);
}
