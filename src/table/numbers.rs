//! Which columns of text hold numbers, and nothing that typing them would change.

use std::str::FromStr;

use super::{
    column::Type,
    fields::{Field, Kind},
};
use crate::grid::Notation;

/// A float keeps every number of this many digits.
const EXACT_DIGITS: usize = 15;

/// Whether a text is an integer that would be written back the same, as `007` would not.
pub(crate) fn written_alike<T: FromStr + itoa::Integer>(text: &str) -> bool {
    text.parse::<T>().is_ok_and(|number| itoa::Buffer::new().format(number) == text)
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

    /// Takes in what other rows have shown.
    pub fn merge(&mut self, other: Fit) {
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
