//! Keeping a template from nesting without end.
//!
//! The engine recurses once for each link of a chain, such as `a + b + c` or `elif`, and for each level of a list in a
//! list. Fuel bounds neither, and an overflow of the stack cannot be caught.

use minijinja::{
    Error, State, Value,
    machinery::{Span, Token, tokenize},
    value::ValueKind,
};

use super::{invalid, syntax};

pub(super) const MAX_TERMS_IN_CHAIN: usize = 500;

/// Each level of a list that is spelled out takes two.
pub(super) const MAX_TERMS: usize = 2000;

const MAX_STORED_DEPTH: usize = 16;

/// The name of the filter [`stored`].
pub(super) const STORED: &str = "_stored";

/// Wrong syntax ends them, and is for the compiler to name.
fn tokens(source: &str) -> impl Iterator<Item = (Token<'_>, Span)> {
    tokenize(source, false, syntax()).map_while(Result::ok)
}

/// Where the names and operators become too many: in all, or in one tag with the branches before it.
pub(super) fn line_with_too_many_terms(source: &str) -> Option<usize> {
    let (mut in_all, mut in_tag, mut branches) = (0, 0, 0);
    for (token, span) in tokens(source) {
        match token {
            Token::VariableStart | Token::BlockStart => in_tag = 0,
            Token::Ident("elif") => branches += 1,
            Token::VariableEnd | Token::BlockEnd | Token::TemplateData(_) => {}
            Token::Str(_) | Token::String(_) | Token::Int(_) | Token::Comma | Token::Colon => {}
            _ => {
                in_tag += 1;
                in_all += 1;
            }
        }
        if in_tag + branches > MAX_TERMS_IN_CHAIN || in_all > MAX_TERMS {
            return Some(span.start_line.into());
        }
    }
    None
}

/// The template with `set space.name = value` as `set space.name = (value)|_stored`.
///
/// Only a namespace carries a value from one turn of a loop to the next, and the engine has no hook on it.
pub(super) fn with_stores_filtered(source: &str) -> String {
    let tokens: Vec<_> = tokens(source).collect();
    let mut source = source.to_owned();
    // From the end, so that the places of earlier tags stay true.
    for tag in tokens.rsplit(|(token, _)| matches!(token, Token::BlockStart | Token::BlockEnd)) {
        let [(Token::Ident("set"), _), .., (_, last)] = tag else { continue };
        let after_target = tag.iter().position(|(token, _)| matches!(token, Token::Assign | Token::Pipe));
        let (target, value) = tag.split_at(after_target.unwrap_or(tag.len()));
        if target.iter().any(|(token, _)| matches!(token, Token::Dot)) {
            let end = last.end_offset as usize;
            source.insert_str(end, &format!("|{STORED}"));
            if let [(Token::Assign, sign), _, ..] = value {
                source.insert(end, ')');
                source.insert(sign.end_offset as usize, '(');
            }
        }
    }
    source
}

/// A copy of a value, so that no namespace can come to hold itself.
pub(super) fn stored(state: &State<'_, '_>, value: Value) -> Result<Value, Error> {
    copy(state, value, 0)
}

fn copy(state: &State<'_, '_>, value: Value, depth: usize) -> Result<Value, Error> {
    if depth > MAX_STORED_DEPTH {
        return Err(invalid(format!("a namespace may hold lists and maps only {MAX_STORED_DEPTH} deep")));
    }
    state.consume_fuel(1)?;
    let inner = |item| copy(state, item, depth + 1);
    match value.kind() {
        ValueKind::Seq | ValueKind::Iterable => value.try_iter()?.map(inner).collect(),
        ValueKind::Map => {
            let mut pairs = Vec::new();
            for key in value.try_iter()? {
                let item = value.get_item(&key)?;
                pairs.push((inner(key)?, inner(item)?));
            }
            Ok(Value::from_pairs(pairs))
        }
        _ => Ok(value),
    }
}
