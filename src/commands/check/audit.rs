//! The report of an audit.

use std::fmt;

use serde_json::{Map, json};

use crate::{
    commands::{
        against::{AGAINST_MALFORMED, LEAKED},
        classes::DUPLICATES,
        labels::{FULL_GRIDS, Labels, WRONG_SOLUTIONS},
    },
    grid::clue_count,
    pipeline::{Counter, Summary},
    solver::Status,
    table::Batch,
    text::{bar, excerpt, plural, thousands},
};

pub(super) const MISSING_SOLUTIONS: Counter = Counter("missing_solutions");
pub(super) const EXACT_DUPLICATES: Counter = Counter("exact_duplicates");
pub(super) const SHARED_SOLUTIONS: Counter = Counter("shared_solutions");
const DISGUISED_DUPLICATES: Counter = Counter("disguised_duplicates");

/// What the report needs that is not a count in the summary.
#[derive(Clone, Debug)]
pub(super) struct Overview {
    /// The number of puzzles with each number of clues.
    pub clues: Vec<u64>,
    /// The names of the columns that were taken for labels.
    pub label_columns: Vec<String>,
    pub has_splits: bool,
    /// Whether there were other files to compare with.
    pub was_compared: bool,
}

impl Overview {
    pub fn add(&mut self, batch: &Batch, labels: &Labels<'_>) {
        for puzzle in batch.rows().flat_map(|row| batch.puzzle(row)) {
            self.clues[clue_count(puzzle)] += 1;
        }
        let schema = &batch.schema;
        let has_shown = |_: &_| !schema.awaits_label || batch.rows().any(|row| !labels.is_missing(row));
        let name = schema.label.as_ref().filter(has_shown).map(|label| schema.name_of(label));
        self.label_columns.extend(name.filter(|name| !self.label_columns.contains(name)));
        self.has_splits |= schema.split_column().is_some();
    }
}

/// What [`Check`](super::Check) found. It prints as the command line shows it.
#[derive(Clone, Debug)]
pub struct Audit {
    summary: Summary,
    overview: Overview,
}

impl Audit {
    pub(super) fn new(mut summary: Summary, overview: Overview) -> Audit {
        for key in
            [FULL_GRIDS, WRONG_SOLUTIONS, MISSING_SOLUTIONS, DUPLICATES, EXACT_DUPLICATES, LEAKED, SHARED_SOLUTIONS]
        {
            summary.add(key, 0);
        }
        summary.add(DISGUISED_DUPLICATES, summary.get(DUPLICATES) - summary.get(EXACT_DUPLICATES));
        let counts = overview.clues.iter().enumerate().filter(|each| *each.1 > 0);
        let histogram: Map<_, _> = counts.map(|(clues, count)| (clues.to_string(), json!(count))).collect();
        summary.extras.insert("clues".to_owned(), histogram.into());
        summary.extras.insert("label_columns".to_owned(), json!(overview.label_columns));
        let mut audit = Audit { summary, overview };
        let verdict = audit.has_faults();
        audit.summary.extras.insert("has_faults".to_owned(), verdict.into());
        audit
    }

    /// The count of each [`Status`], and the time. Its JSON is the whole report.
    pub fn summary(&self) -> &Summary {
        &self.summary
    }

    /// The number of labels that do not solve a puzzle that has a solution.
    pub fn wrong_solutions(&self) -> u64 {
        self.summary.get(WRONG_SOLUTIONS)
    }

    /// The number of empty fields in a column of labels, for puzzles that have a solution.
    pub fn missing_solutions(&self) -> u64 {
        self.summary.get(MISSING_SOLUTIONS)
    }

    /// The number of rows that have an earlier twin in their split.
    pub fn duplicates(&self) -> u64 {
        self.summary.get(DUPLICATES)
    }

    /// The number of those that equal an earlier row cell for cell.
    pub fn exact_duplicates(&self) -> u64 {
        self.summary.get(EXACT_DUPLICATES)
    }

    /// The number of rows that have a twin in one of the other files, or earlier in another split.
    pub fn leaked(&self) -> u64 {
        self.summary.get(LEAKED)
    }

    /// The number of rows whose solution is in one of the other files, perhaps in disguise. They are all leaked,
    /// unless only puzzles are compared.
    pub fn shared_solutions(&self) -> u64 {
        self.summary.get(SHARED_SOLUTIONS)
    }

    /// The number of puzzles with each number of clues, from 0 to 81.
    pub fn clue_counts(&self) -> &[u64; 82] {
        self.overview.clues.first_chunk().expect("there is a count for each cell of the largest grid")
    }

    /// Whether there was any finding at all.
    pub fn has_faults(&self) -> bool {
        let findings = [Status::Multiple.into(), FULL_GRIDS, WRONG_SOLUTIONS, MISSING_SOLUTIONS, DUPLICATES, LEAKED];
        self.summary.has_faults() || findings.into_iter().any(|finding| self.summary.get(finding) > 0)
    }

    fn write_counts(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let has_labels = !self.overview.label_columns.is_empty();
        let statuses = [Status::Unique, Status::Multiple, Status::Unsolvable, Status::Malformed];
        let others = [
            (FULL_GRIDS, self.summary.get(FULL_GRIDS) > 0),
            (WRONG_SOLUTIONS, has_labels),
            (MISSING_SOLUTIONS, has_labels),
            (EXACT_DUPLICATES, true),
            (DISGUISED_DUPLICATES, true),
            (LEAKED, self.overview.was_compared || self.overview.has_splits),
            (SHARED_SOLUTIONS, self.overview.was_compared),
            (AGAINST_MALFORMED, self.summary.get(AGAINST_MALFORMED) > 0),
        ];
        let shown = others.into_iter().filter_map(|(counter, is_shown)| is_shown.then_some(counter));
        for key in statuses.into_iter().map(Counter::from).chain(shown) {
            writeln!(f, "  {:<20} {:>11}", key.0.replace('_', " "), thousands(self.summary.get(key)))?;
        }
        Ok(())
    }

    fn write_histogram(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(most) = self.overview.clues.iter().copied().max().filter(|&most| most > 0) else { return Ok(()) };
        write!(f, "\n  clues     puzzles\n")?;
        for (clues, &count) in self.overview.clues.iter().enumerate().filter(|(_, count)| **count > 0) {
            writeln!(f, "  {clues:>5} {:>11}  {}", thousands(count), bar(count, most))?;
        }
        Ok(())
    }
}

impl fmt::Display for Audit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names: Vec<_> = self.overview.label_columns.iter().map(|name| excerpt(name.as_bytes())).collect();
        let labels =
            if names.is_empty() { "no labels".to_owned() } else { format!("labels in {}", names.join(" and ")) };
        let verdict = if self.has_faults() { "faults found" } else { "no faults" };
        writeln!(f, "{}, with {labels}: {verdict}", plural(self.summary.puzzles(), "puzzle"))?;
        self.write_counts(f)?;
        self.write_histogram(f)?;
        match self.summary.notices().as_str() {
            "" => Ok(()),
            notices => write!(f, "\n{notices}"),
        }
    }
}
