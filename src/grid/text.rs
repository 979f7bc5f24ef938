//! The characters of a grid's text: cells, separators and rules.

/// The digit that a character stands for, with 0 for any of the blanks.
pub(crate) fn cell_value(byte: u8) -> Option<u8> {
    match byte {
        b'0'..=b'9' => Some(byte - b'0'),
        b'.' | b'_' | b'-' | b'*' | b'x' | b'X' => Some(0),
        _ => None,
    }
}

/// What people put between cells, boxes and rows.
#[inline]
pub(crate) fn is_separator(character: char) -> bool {
    matches!(character, ',' | ';' | '|' | '!' | '/' | '[' | ']' | '(' | ')' | '\'' | '"' | '\u{feff}' | '\u{200b}')
        || character.is_whitespace()
        || is_box_drawing(character)
}

fn is_box_drawing(character: char) -> bool {
    ('\u{2500}'..='\u{257f}').contains(&character)
}

/// Whether a line is a rule such as `------+------`. Nine dashes may also be a row of blanks.
pub(crate) fn is_rule(line: &str) -> bool {
    let is_stroke = |c: char| "-=~+_*".contains(c) || is_box_drawing(c) && !"│┃║".contains(c);
    line.chars().any(is_stroke)
        && line.chars().all(|c| is_stroke(c) || is_box_drawing(c) || c.is_whitespace() || "|!:.'".contains(c))
        && line.chars().filter(|&c| c == '.').count() <= 4
}

pub(super) fn without_rules(text: &str) -> String {
    text.lines().filter(|line| !is_rule(line)).collect::<Vec<_>>().join("\n")
}

pub(super) fn runs(text: &str) -> impl Iterator<Item = &str> {
    text.split(is_separator).filter(|run| !run.is_empty())
}
