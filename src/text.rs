//! Keeping users' text as text, wherever it is shown.

use std::borrow::Cow;

/// Bytes as text for a message or a comparison, with U+FFFD for what is not UTF-8.
pub(crate) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    String::from_utf8_lossy(bytes)
}

/// Whether a character of [decoded](decode) text is a letter, as the bytes of a legacy encoding nearly always are.
pub(crate) fn is_letter(character: char) -> bool {
    character.is_alphabetic() || character == char::REPLACEMENT_CHARACTER
}

/// The text without white space, a byte-order mark left by `cat`, or DOS's end-of-file mark.
#[inline]
pub(crate) fn trimmed(text: &[u8]) -> &[u8] {
    let text = text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text).trim_ascii();
    text.strip_suffix(b"\x1a").map_or(text, <[u8]>::trim_ascii)
}

/// Whether some text is what programs write where a value is missing or has failed.
pub(crate) fn is_placeholder(text: &[u8]) -> bool {
    const PLACEHOLDERS: [&str; 18] = [
        "na",
        "n/a",
        "#n/a",
        "nan",
        "<na>",
        "null",
        "none",
        "nil",
        "\\n",
        "error",
        "invalid",
        "failed",
        "timeout",
        "no solution",
        "multiple",
        "unsolvable",
        "malformed",
        "undecided",
    ];
    let mut text = trimmed(text);
    while let [b'"', rest @ ..] | [rest @ .., b'"'] = text {
        text = rest;
    }
    PLACEHOLDERS.iter().any(|word| word.as_bytes().eq_ignore_ascii_case(text))
}

/// The start of some text, in quotes, for a message.
pub(crate) fn excerpt(bytes: &[u8]) -> String {
    const LENGTH: usize = 40;
    let text = decode(bytes);
    match text.char_indices().nth(LENGTH) {
        Some((end, _)) => format!("\"{}...\"", printable(&text[..end])),
        None => format!("\"{}\"", printable(&text)),
    }
}

/// The text with control characters, and those that reorder a line, written as escapes.
pub(crate) fn printable(text: &str) -> Cow<'_, str> {
    let is_unsafe = |c: char| c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    if !text.contains(is_unsafe) {
        return Cow::Borrowed(text);
    }
    text.chars().map(|c| if is_unsafe(c) { c.escape_default().to_string() } else { c.to_string() }).collect()
}

/// Whether a spreadsheet would take a field that starts like this for a formula.
pub(crate) fn starts_formula(field: &[u8]) -> bool {
    matches!(field.first(), Some(b'\t' | b'\r'))
        || matches!(field.trim_ascii_start().first(), Some(b'=' | b'+' | b'-' | b'@'))
}

/// A count with its thousands marked, as in `1,000,000`.
pub(crate) fn thousands(count: u64) -> String {
    match count {
        ..1000 => count.to_string(),
        _ => format!("{},{:03}", thousands(count / 1000), count % 1000),
    }
}

/// A count with its noun, as in `1 row` and `2,000 rows`.
pub(crate) fn plural(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", thousands(count), if count == 1 { "" } else { "s" })
}

/// Only none is `0%` and only all is `100%`.
pub(crate) fn share(fraction: f64) -> String {
    match fraction {
        ..=0.0 => "0%".to_owned(),
        1.0.. => "100%".to_owned(),
        _ => format!("{:.1}%", (100.0 * fraction).clamp(0.1, 99.9)),
    }
}

/// A bar of a histogram for the terminal. Only nothing has no length.
pub(crate) fn bar(count: u64, most: u64) -> String {
    const WIDTH: u64 = 40;
    "#".repeat((count * WIDTH).div_ceil(most.max(1)) as usize)
}
