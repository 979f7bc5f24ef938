//! The names that columns are known by.

use crate::text::{decode, trimmed};

const FOR_PUZZLES: [&str; 11] =
    ["puzzle", "quiz", "question", "sudoku", "grid", "board", "problem", "input", "given", "mission", "task"];
const FOR_LABELS: [&str; 7] = ["solution", "answer", "solved", "label", "target", "output", "predict"];

pub(crate) fn is_for_puzzles(name: &[u8]) -> bool {
    has_word(name, &FOR_PUZZLES) && !is_for_labels(name)
}

/// The same for a name of one word, which a title or a bad row hardly is.
pub(crate) fn is_only_for_puzzles(name: &[u8]) -> bool {
    is_for_puzzles(name) && !trimmed(name).contains(&b' ')
}

/// Whether `minimize` gives this name to its results: `minimal`, or `minimal_2` and so on if that is taken.
pub(crate) fn is_for_minimal_puzzles(name: &[u8]) -> bool {
    match name.strip_prefix(b"minimal") {
        Some([b'_', suffix @ ..]) => suffix.iter().all(u8::is_ascii_digit),
        rest => rest.is_some_and(<[u8]>::is_empty),
    }
}

/// Whether a key is the name of a column of grids, and not an id such as `puzzle_7`.
pub(crate) fn is_for_grids(key: &[u8]) -> bool {
    !key.iter().any(u8::is_ascii_digit) && (is_for_puzzles(key) || is_for_labels(key))
}

pub(crate) fn is_for_labels(name: &[u8]) -> bool {
    has_word(name, &FOR_LABELS)
}

/// Whether a name alone shows that its column is for solutions, as `label` or `output` does not.
pub(crate) fn is_for_solutions(name: &[u8]) -> bool {
    has_word(name, &FOR_LABELS[..2])
}

/// Whether a key is `solution` or `answer`, in any case, and nothing more but a plural.
pub(crate) fn is_only_for_solutions(name: &[u8]) -> bool {
    let singular = name.strip_suffix(b"s").unwrap_or(name);
    FOR_LABELS[..2].iter().any(|word| singular.eq_ignore_ascii_case(word.as_bytes()))
}

fn has_word(name: &[u8], words: &[&str]) -> bool {
    let starts_with_one = |part: &str| words.iter().any(|word| part.starts_with(word));
    name.len() <= 40 && decode(trimmed(name)).to_lowercase().split(|c: char| !c.is_alphabetic()).any(starts_with_one)
}
