//! How the input was read: the columns that were used, and the lines that were skipped.

use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::{Value, json};

use crate::{
    grid::{Finder, Notation, Shape, better_shape},
    table::{Batch, InputLayout, NAMED, Skip},
    text::{excerpt, printable, thousands},
};

#[derive(Clone, Debug, Default)]
pub(super) struct Ledger {
    pub bytes: u64,
    pub columns: Vec<Columns>,
    pub warnings: Vec<String>,
    skipped: BTreeMap<Skip, SkippedLines>,
}

#[derive(Clone, Debug, Serialize)]
pub(super) struct Columns {
    file: String,
    puzzle: String,
    pub label: Option<String>,
    size: usize,
    #[serde(rename = "box")]
    boxes: String,
    symbols: &'static str,
    /// What the puzzles are, unless they are the usual 9x9 grids.
    #[serde(skip)]
    kind: Option<String>,
    /// Whether there were others to choose from.
    #[serde(skip)]
    is_choice: bool,
}

#[derive(Clone, Debug, Default, Serialize)]
struct SkippedLines {
    count: u64,
    first: Vec<SkippedLine>,
}

#[derive(Clone, Debug, Serialize)]
struct SkippedLine {
    file: String,
    line: u64,
    detail: String,
}

fn describe(Notation { shape, symbols, has_pencilmarks, .. }: Notation) -> Option<String> {
    let boxes = if shape == shape.transposed() { String::new() } else { format!(" with {} boxes", shape.boxes()) };
    match shape {
        _ if has_pencilmarks => Some("pencilmarks".to_owned()),
        _ if shape.side() > 9 || symbols != Default::default() => Some(format!("{shape} puzzles{boxes} in {symbols}")),
        Shape::CLASSIC => None,
        _ => Some(format!("{shape} puzzles{boxes}")),
    }
}

impl Ledger {
    pub fn of(batch: &Batch) -> Ledger {
        let (schema, mut ledger) = (&batch.schema, Ledger { bytes: batch.size as u64, ..Ledger::default() });
        if batch.is_first && !schema.names.is_empty() {
            let label = schema.label.as_ref().filter(|_| !schema.awaits_label).map(|label| schema.name_of(label));
            let (file, puzzle) = (schema.file.clone(), schema.name_of(&schema.puzzle));
            let (Notation { shape, symbols, .. }, is_choice) = (schema.notation, schema.names.len() > 1);
            let (size, boxes, kind) = (shape.side(), shape.boxes(), describe(schema.notation));
            ledger.columns.push(Columns { file, puzzle, label, size, boxes, symbols: symbols.name(), kind, is_choice });
            let first_puzzles = batch.rows().filter_map(|row| batch.puzzle(row).ok()).take(32);
            ledger.warnings.extend(better_shape(shape, first_puzzles).map(|better| {
                let (file, own, better) = (&schema.file, shape.boxes(), better.boxes());
                format!("{file}: its clues clash in boxes of {own}, but fit {better}, rows by columns (--box {better})")
            }));
            let has_only_faults = batch.len() > 0 && batch.faults.len() == batch.len() && !schema.extracts;
            let is_text = schema.layout != InputLayout::Typed;
            if has_only_faults && is_text && Finder::new(schema.notation).last_puzzle(&batch.fields.text).is_some() {
                let remedy = "it can be read as free text (--input-format text)";
                ledger.warnings.push(format!(
                    "{}: its first rows are malformed, but there are grids in their text; {remedy}",
                    schema.file
                ));
            }
        }
        for (kind, count) in Skip::ALL.into_iter().zip(batch.skipped.counts).filter(|each| each.1 > 0) {
            let named = batch.skipped.named.iter().filter(|each| each.0 == kind);
            let first =
                named.map(|each| SkippedLine { file: schema.file.clone(), line: each.1, detail: each.2.clone() });
            ledger.skipped.insert(kind, SkippedLines { count, first: first.collect() });
        }
        ledger
    }

    pub fn absorb(&mut self, later: Ledger) {
        self.bytes += later.bytes;
        self.columns.extend(later.columns);
        for (kind, later) in later.skipped {
            let lines = self.skipped.entry(kind).or_default();
            lines.count += later.count;
            lines.first.extend(later.first.into_iter().take(NAMED - lines.first.len()));
        }
    }

    pub fn to_json(&self) -> [(&'static str, Value); 2] {
        let skipped = self.skipped.iter().map(|(kind, lines)| (kind.name().to_owned(), json!(lines)));
        [("columns", json!(self.columns)), ("skipped", Value::Object(skipped.collect()))]
    }

    /// A line for the columns and one for each kind of skipped line, where there is anything to say.
    pub fn to_text(&self) -> String {
        let mut lines: Vec<String> = Vec::new();
        for Columns { puzzle, label, kind, is_choice, .. } in &self.columns {
            let labels = label.as_ref().map(|label| format!(", labels from {}", excerpt(label.as_bytes())));
            let line = match (kind.as_deref(), is_choice) {
                (None, false) => continue,
                (Some(kind), false) => format!("read {kind}"),
                (kind, true) => {
                    format!(
                        "read {} from {}{}",
                        kind.unwrap_or("puzzles"),
                        excerpt(puzzle.as_bytes()),
                        labels.unwrap_or_default()
                    )
                }
            };
            if lines.len() < NAMED && !lines.contains(&line) {
                lines.push(line);
            }
        }
        // Titles and footers have notices of their own.
        for (kind, skipped) in self.skipped.iter().filter(|each| !matches!(each.0, Skip::Title | Skip::Footer)) {
            let name = |each: &SkippedLine| match kind {
                Skip::File => format!("{} ({})", each.file, each.detail),
                _ => format!("{}:{}", each.file, each.line),
            };
            let named: Vec<_> = skipped.first.iter().map(name).collect();
            let more = skipped.count - named.len() as u64;
            let more = if more > 0 { format!(" and {} more", thousands(more)) } else { String::new() };
            lines.push(format!("skipped ({}): {}{more}", kind.name(), named.join(", ")));
        }
        lines.iter().map(|line| format!("{}\n", printable(line))).collect()
    }
}
