//! Which column of a table holds the predictions. It may hold the true solutions too, and marking those would go
//! unnoticed, so where there is doubt the user is asked.

use crate::{
    Status,
    error::{Error, Result},
    formats::Reading,
    grid::Shape,
    table::{Fields, Schema},
    text::{decode, excerpt},
};

/// Parts of the name of a column of predictions, surest first. `solution_2` is what `solve` adds to a labelled table.
const PREDICTION_WORDS: [&[&str]; 3] = [
    &["pred"],
    &[
        "output",
        "response",
        "completion",
        "generation",
        "generated_text",
        "reply",
        "replies",
        "model_ans",
        "model_sol",
        "llm_ans",
        "llm_sol",
    ],
    &["solution_2"],
];

/// With one of these, a name is that of the labels, as `expected_output` is.
const TRUTH_WORDS: [&str; 8] = ["expected", "reference", "ref", "gold", "true", "truth", "target", "correct"];

/// The first columns of a chat export. Its `completion` is the label, unless a model's has taken its place.
const CHAT_NAMES: [&str; 4] = ["prompt", "completion", "puzzle", "solution"];

/// The names of a column that says which puzzle is answered, surest first.
const PUZZLE_NAMES: [&str; 11] = [
    "puzzle",
    "puzzles",
    "quiz",
    "quizzes",
    "question",
    "questions",
    "input",
    "inputs",
    "prompt",
    "prompts",
    "problem",
];

/// Other names for a column of full grids, in the singular.
const GRID_NAMES: [&str; 10] =
    ["solution", "answer", "label", "solved", "result", "guess", "grid", "model", "hat", "yhat"];

/// Columns of text that are about the row, and not a model's words.
const NOTE_NAMES: [&str; 14] = [
    "id",
    "uid",
    "uuid",
    "key",
    "name",
    "source",
    "file",
    "split",
    "difficulty",
    "level",
    "rating",
    "technique",
    "status",
    "detail",
];

pub(super) fn puzzle_column(names: &[String]) -> Option<usize> {
    PUZZLE_NAMES.iter().find_map(|wanted| names.iter().position(|name| name == wanted))
}

fn plain(name: &[u8]) -> String {
    decode(name).trim().trim_matches('"').to_lowercase()
}

/// Whether some text could be a header's name for a column that matters here.
pub(super) fn is_known_name(text: &[u8]) -> bool {
    let name = plain(text);
    let is_word = |part: &str| PREDICTION_WORDS.concat().iter().any(|word| part.starts_with(word));
    let is_name = name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_') && !name.starts_with("no");
    let last = name.rsplit('_').next().unwrap_or_default();
    is_name
        && (name.split('_').any(is_word)
            || GRID_NAMES
                .iter()
                .any(|known| last.strip_prefix(known).is_some_and(|end| ["", "s", "es"].contains(&end)))
            || PUZZLE_NAMES.contains(&last))
}

/// What the first rows show of a column.
#[derive(Clone, Copy, Default)]
struct Content {
    has_grids: bool,
    has_full_grids: bool,
    /// Anything but short numbers, an empty field included, or the -1 that stands for a failure.
    has_text: bool,
    has_only_statuses: bool,
}

/// Makes the predictions the schema's labels. Its puzzles are the same column, unless the table has its own.
pub(super) fn choose(schema: &mut Schema, sample: &Fields, rows: usize, reading: &Reading) -> Result<()> {
    let (notation, names) =
        (reading.stated.or_classic(), schema.names.iter().map(|name| plain(name)).collect::<Vec<_>>());
    let content = |column: usize| {
        let (mut content, cells) = (
            Content { has_only_statuses: true, ..Content::default() },
            &mut [0; Shape::MAX_CELLS][..notation.shape.cells()],
        );
        for field in (0..rows).map(|row| sample.get(row, column)) {
            let (is_grid, text) = (field.read_grid(notation, cells).is_ok(), field.text());
            content.has_grids |= is_grid;
            content.has_only_statuses &= Status::ALL.iter().any(|status| status.name().as_bytes() == text.trim_ascii());
            content.has_full_grids |= is_grid && !cells.contains(&0);
            content.has_text |=
                is_grid || text.len() > 12 || !decode(&text).trim().parse::<f64>().is_ok_and(|number| number != -1.0);
        }
        content
    };
    let contents: Vec<Content> = (0..names.len()).map(content).collect();
    let named_puzzle = puzzle_column(&names);
    let has_puzzles = |&column: &usize| contents[column].has_grids && !contents[column].has_full_grids;
    let puzzle = named_puzzle.or_else(|| (0..names.len()).find(has_puzzles).filter(|_| reading.label_column.is_none()));
    let predictions = match &reading.label_column {
        Some(chosen) => schema.locate(chosen).map_err(|error| error.see("prediction_column"))?,
        None => predictions(schema, &names, &contents, puzzle)?.into(),
    };
    let is_carried = |&column: &usize| named_puzzle.is_some() || column < predictions.column;
    schema.puzzle = puzzle.filter(is_carried).map_or_else(|| predictions.clone(), Into::into);
    (schema.label, schema.notation) = (Some(predictions), notation);
    Ok(())
}

fn predictions(schema: &Schema, names: &[String], contents: &[Content], puzzle: Option<usize>) -> Result<usize> {
    let columns = |test: &dyn Fn(usize) -> bool| (0..names.len()).filter(|&column| test(column)).collect::<Vec<_>>();
    let last_word =
        |column: usize| names[column].rsplit('_').find(|word| word.parse::<u32>().is_err()).unwrap_or_default();
    let has_word = |text: &str, words: &[&str]| words.iter().any(|word| text.contains(word));
    let is_chat = CHAT_NAMES.iter().all(|name| names.iter().any(|own| own == name));
    let is_truth = |column: usize| {
        names[column].split('_').any(|word| TRUTH_WORDS.contains(&word)) || is_chat && names[column] == "completion"
    };
    // A model may well answer with a number, but `output_tokens` is about its answer.
    let could_answer = |column: usize| {
        let is_answer = has_word(last_word(column), &PREDICTION_WORDS.concat()) || last_word(column) == "model";
        let is_aside =
            NOTE_NAMES.contains(&last_word(column)) || is_chat && ["prompt", "solution"].contains(&&*names[column]);
        Some(column) != puzzle && !is_aside && (is_answer || contents[column].has_text)
    };
    let is_called = |column: usize, words: &[&str]| has_word(&names[column], words) && !is_truth(column);
    let mut named =
        PREDICTION_WORDS.iter().map(|words| columns(&|column| is_called(column, words) && could_answer(column)));
    let solved = names.windows(2).rposition(|pair| pair == ["solution", "status"]);
    let is_solves = |&at: &usize| names[at + 2..].iter().all(|name| name == "guesses" || name == "detail");
    let mut candidates = match (named.find(|named| !named.is_empty()), solved.filter(is_solves)) {
        (Some(named), _) => named,
        (None, Some(solution)) => return Ok(solution),
        (None, None) => columns(&could_answer),
    };
    if let Some(&grids) = candidates.iter().find(|&&column| contents[column].has_grids) {
        // With no header, short text is an identifier or a remark, unless it follows both a puzzle and a solution.
        let is_remark = |column: usize| match schema.is_named {
            true => {
                names[column].starts_with(&format!("{}_", names[grids])) && is_called(grids, &PREDICTION_WORDS.concat())
            }
            false => puzzle.is_none() || column < grids || contents[column].has_only_statuses,
        };
        candidates.retain(|&column| contents[column].has_grids || !is_remark(column));
    }
    let cause = match candidates[..] {
        [only] => return Ok(only),
        [] if puzzle.is_some() || names.len() == 1 => return Ok(puzzle.unwrap_or(0)),
        [] => "no column holds predictions".to_owned(),
        [first, second, ..] => {
            let [first, second] = [first, second].map(|column| excerpt(&schema.names[column]));
            format!("columns {first} and {second} could both be the predictions; choose one")
        }
    };
    Err(Error::usage(cause).see("prediction_column"))
}
