//! Which columns of text hold numbers, and nothing that typing them would change.

use std::{collections::HashMap, str::FromStr};

use super::{
    batch::Batch,
    column::Type,
    fields::{Field, Kind},
    schema::{InputLayout, Schema},
};
use crate::{grid::Notation, text::decode};

/// A float keeps every number of this many digits.
const EXACT_DIGITS: usize = 15;

/// Whether a text is an integer that would be written back the same, as `007` would not.
pub(crate) fn written_alike<T: FromStr + itoa::Integer>(text: &str) -> bool {
    text.parse::<T>().is_ok_and(|number| itoa::Buffer::new().format(number) == text)
}

/// What fits each column, by its name.
#[derive(Clone, Debug, Default)]
pub(crate) struct Types(HashMap<String, Fit>);

impl Types {
    pub fn in_batch(batch: &Batch) -> Types {
        let schema = &batch.schema;
        let mut types = Types::default();
        for column in 0..schema.names.len() {
            let fit = types.0.entry(key(schema, column)).or_default();
            for field in batch.rows().map(|row| batch.fields.get(row, column)) {
                // A string in a typed file is meant as one.
                if schema.holds_grids(column) || schema.layout == InputLayout::Typed && field.kind != Kind::Json {
                    *fit = Fit::text();
                }
                if fit.is_text() {
                    break;
                }
                fit.add(field, schema.notation);
            }
        }
        types
    }

    /// Takes in what other rows have shown.
    pub fn merge(&mut self, other: Types) {
        for (name, fit) in other.0 {
            self.0.entry(name).or_default().merge(fit);
        }
    }

    /// The same, but it gains no column.
    pub fn narrow_by(&mut self, other: &Types) {
        for (name, fit) in &mut self.0 {
            fit.merge(other.0.get(name).cloned().unwrap_or_default());
        }
    }

    /// Whether it has columns, and no further row could make numbers of one.
    pub fn are_all_text(&self) -> bool {
        !self.0.is_empty() && self.0.values().all(Fit::is_text)
    }

    /// The type of each of a file's columns. There are none if the file has types of its own.
    pub fn of(&self, schema: &Schema) -> Vec<Type> {
        let kind = |column| match self.0.get(&key(schema, column)) {
            Some(fit) if !schema.holds_grids(column) => fit.narrowest(),
            _ => Type::Text,
        };
        (0..schema.names.len()).filter(|_| schema.layout != InputLayout::Typed).map(kind).collect()
    }

    /// The same under the columns of a file whose types are settled.
    pub fn after(&self, first: &Schema, schema: &Schema) -> Vec<Type> {
        let mut types = self.of(schema);
        for (column, kind) in types.iter_mut().enumerate().filter(|each| !schema.holds_grids(each.0)) {
            if let Some(same) = (0..first.types.len()).find(|&other| key(first, other) == key(schema, column)) {
                *kind = first.types[same];
            }
        }
        types
    }
}

/// The name under which a column is written. A file with no header takes those of the first.
fn key(schema: &Schema, column: usize) -> String {
    let first = schema.first.as_deref().filter(|first| !schema.is_named && first.puzzle == schema.puzzle);
    let name = first.and_then(|first| first.names.get(column)).unwrap_or(&schema.names[column]);
    decode(name).trim().to_lowercase()
}

impl Batch {
    /// Makes JSON of the fields that its [schema](Schema::types) has found to be numbers.
    pub fn mark_numbers(&mut self) {
        for (column, _) in self.schema.types.iter().enumerate().filter(|(_, kind)| **kind != Type::Text) {
            self.fields.make_json(column);
        }
    }
}

/// The types that all the values of a column fit, so far.
#[derive(Clone, Debug, Default)]
pub(crate) struct Fit(Option<Vec<Type>>);

impl Fit {
    /// The narrowest first.
    const TYPES: [Type; 4] = [Type::Integer, Type::Index, Type::Decimal, Type::Boolean];

    /// An empty field or a `null` fits any type.
    pub fn add(&mut self, field: Field<'_>, notation: Notation) {
        if field.is_empty() {
            return;
        }
        let types = self.0.get_or_insert_with(|| Fit::TYPES.to_vec());
        let is_grid = || field.read_grid(notation, &mut vec![0; notation.shape.cells()]).is_ok();
        match str::from_utf8(field.raw) {
            Ok(text) if text.len() != notation.shape.cells() || !is_grid() => {
                types.retain(|&kind| fits(text, field.kind == Kind::Json, kind));
            }
            _ => types.clear(),
        }
    }

    pub fn text() -> Fit {
        Fit(Some(Vec::new()))
    }

    fn merge(&mut self, other: Fit) {
        match (&mut self.0, other.0) {
            (Some(own), Some(other)) => own.retain(|kind| other.contains(kind)),
            (own @ None, other) => *own = other,
            (_, None) => {}
        }
    }

    /// Whether no further value can make it anything but text.
    pub fn is_text(&self) -> bool {
        self.0.as_ref().is_some_and(Vec::is_empty)
    }

    pub fn narrowest(&self) -> Type {
        self.0.iter().flatten().next().copied().unwrap_or(Type::Text)
    }
}

/// JSON has said that its value is a number, so only that number must be kept, and not its spelling.
fn fits(text: &str, is_json: bool, kind: Type) -> bool {
    match kind {
        Type::Integer => written_alike::<i64>(text),
        Type::Index => written_alike::<u64>(text),
        Type::Boolean => is_json && matches!(text, "true" | "false"),
        _ => text.parse::<f64>().is_ok_and(|number| {
            let is_exact = is_json && text.len() <= EXACT_DIGITS && (number.is_normal() || !text.contains(['e', 'E']));
            let written = || serde_json::to_string(&number).ok();
            // Python writes `1e-05`, and JavaScript `1e-5`.
            let is_shortest =
                || is_json && text.contains('e') && format!("{number:e}").split('e').next() == text.split('e').next();
            number.is_finite() && (is_exact || is_shortest() || written().is_some_and(|written| written == text))
        }),
    }
}
