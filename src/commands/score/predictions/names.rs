//! What the names of columns say. But for [`plain`], these take names in lower case.

use crate::text::decode;

/// The start of a word in the name of a model's replies.
const REPLY_WORDS: [&str; 8] = ["pred", "output", "response", "completion", "generat", "repl", "result", "choices"];

/// With one of these words, a name is that of the labels, as `expected_output` is.
const TRUTH_WORDS: [&str; 8] = ["expected", "reference", "ref", "gold", "true", "truth", "target", "correct"];

const LABEL_NAMES: [&str; 6] = ["solution", "solutions", "answer", "answers", "label", "labels"];

/// The names of a column that says which puzzle is answered, in the singular and surest first.
const PUZZLE_NAMES: [&str; 7] = ["puzzle", "quiz", "quizze", "question", "input", "prompt", "problem"];

/// The last word in the name of a column that is about the row, if its values are single words.
const NOTE_WORDS: [&str; 13] = [
    "id",
    "uid",
    "uuid",
    "key",
    "source",
    "file",
    "split",
    "difficulty",
    "level",
    "rating",
    "status",
    "reason",
    "object",
];

pub(super) fn plain(name: &[u8]) -> String {
    decode(name).trim().trim_matches('"').to_lowercase()
}

fn words(name: &str) -> impl DoubleEndedIterator<Item = &str> {
    name.split('_').filter(|word| word.parse::<u32>().is_err())
}

fn has_name(name: &str, singular: &str) -> bool {
    matches!(name.strip_prefix(singular), Some("" | "s"))
}

pub(super) fn puzzle_column(names: &[String]) -> Option<usize> {
    PUZZLE_NAMES.iter().find_map(|wanted| names.iter().position(|name| has_name(name, wanted)))
}

/// `y_pred`, `generated_text` and `model_answer` are, and `output_tokens` is not.
pub(super) fn is_for_replies(name: &str) -> bool {
    let is_reply = |word: &str| REPLY_WORDS.iter().any(|start| word.starts_with(start));
    let is_models = |word: &str| is_reply(word) || ["model", "llm"].contains(&word);
    let is_named = match words(name).next_back() {
        Some(last) if LABEL_NAMES.contains(&last) || ["text", "grid"].contains(&last) => words(name).any(is_models),
        last => last.is_some_and(is_reply),
    };
    is_named && !is_for_labels(name)
}

pub(super) fn is_for_labels(name: &str) -> bool {
    LABEL_NAMES.contains(&name) || words(name).any(|word| TRUTH_WORDS.contains(&word))
}

/// What was asked, and why the request failed.
pub(super) fn is_for_requests(name: &str) -> bool {
    name == "error" || PUZZLE_NAMES.iter().any(|known| has_name(name, known))
}

pub(super) fn is_for_notes(name: &str) -> bool {
    words(name).next_back().is_some_and(|last| NOTE_WORDS.contains(&last))
}

/// The `completion` of a chat export is the label, unless a model's has taken its place.
pub(super) fn are_of_chat_export(names: &[String]) -> bool {
    ["prompt", "completion", "puzzle", "solution"].iter().all(|name| names.iter().any(|own| own == name))
}

/// Whether a text is the name of a column, and not what a model said.
pub(super) fn is_known(text: &[u8]) -> bool {
    let name = plain(text);
    let is_word = name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    is_word
        && (is_for_replies(&name)
            || is_for_labels(&name)
            || is_for_requests(&name)
            || name.ends_with("_id")
            || name == "id")
}
