//! Line breaks, and the lines whose dashes are not blanks.

/// The length of the line break that starts the text, if one does. JSON and logs write theirs as `\n`.
pub(super) fn line_break(text: &[u8]) -> Option<usize> {
    match text {
        [b'\\', b'r', b'\\', b'n', ..] => Some(4),
        [b'\\', b'n', rest @ ..] if !rest.starts_with(b"ewline") => Some(2),
        [b'\r', b'\n', ..] => Some(2),
        [b'\n' | b'\r', ..] => Some(1),
        _ => None,
    }
}

/// The length of the line at `start`, if it is a rule such as `------+------`. `above` is where the last line that
/// was no rule starts.
pub(super) fn rule(text: &[u8], start: usize, above: Option<usize>) -> Option<usize> {
    let rest = &text[start..];
    let ends = |&at: &usize| rest[at].is_ascii_alphanumeric() || line_break(&rest[at..]).is_some();
    let (line, below) = rest.split_at((0..rest.len()).find(ends).unwrap_or(rest.len()));
    let stride = line.len() + if below.is_empty() { 0 } else { line_break(below)? };
    let count = |wanted: &[u8]| line.iter().filter(|byte| wanted.contains(byte)).count();
    let is_drawn = count(b"-=~") > count(b"._") || line.windows(3).any(|three| three == b"___" || three == b"***");
    let is_row_like = |start: usize| text.get(start..start + line.len()).filter(|other| is_laid_out_as(other, line));
    let is_blank_row = || {
        above.and_then(is_row_like).is_some()
            || (1..=3).map_while(|down| is_row_like(start + down * stride)).any(|other| other != line)
    };
    (is_drawn && !is_blank_row()).then_some(line.len())
}

/// Whether `row` is `blanks` with some of them, but not all, filled in.
fn is_laid_out_as(row: &[u8], blanks: &[u8]) -> bool {
    let is_blank = |byte: &u8| b"-_*".contains(byte);
    row.iter().any(is_blank)
        && row.iter().zip(blanks).all(|(cell, blank)| cell == blank || is_blank(blank) && cell.is_ascii_alphanumeric())
}

/// The number of dashes and their length, if the line is one number in a YAML list, as `- - 5` is.
pub(super) fn list_item(line: &[u8], most_dashes: usize) -> Option<(u8, usize)> {
    let indent = line.iter().take_while(|&&byte| byte == b' ').count();
    let dashes = line[indent..].chunks(2).take(most_dashes).take_while(|pair| pair == b"- ").count();
    let item = &line[indent + 2 * dashes..];
    let (number, after) = item.split_at(item.iter().take(2).take_while(|byte| byte.is_ascii_digit()).count());
    let is_item = dashes > 0 && !number.is_empty() && (after.is_empty() || line_break(after).is_some());
    is_item.then_some((dashes as u8, indent + 2 * dashes))
}
