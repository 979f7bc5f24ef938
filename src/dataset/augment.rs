//! Each row, and then copies of it in disguise.

use serde_json::json;

use super::labels::{self, Label};
use crate::{
    Error, Grid, Lanes, Run, Status, Summary, Symmetry,
    error::Result,
    input::Row,
    output::{Columns, Value},
    pipeline::{Job, Out},
};

const COLUMNS: Columns = Columns { added: &[Columns::NEW_PUZZLE, Columns::NEW_LABEL], offered: &["copy"] };

impl Run<'_> {
    /// Writes each row, then `copies` equivalent ones, made by [`Symmetry::for_copy`].
    ///
    /// In a table the label is rearranged with its puzzle, a missing one is found by solving, and the other columns
    /// are repeated. A row whose puzzle or label cannot be read is written once, and counted as malformed.
    ///
    /// # Errors
    /// As for [`Run::solve`].
    pub fn augment(self, copies: u32, seed: u64) -> Result<Summary, Error> {
        let options = json!({ "copies": copies, "seed": seed });
        let (job, simd) = (Job { command: "augment", columns: COLUMNS, options: Some(options) }, self.simd);
        let init = || Lanes::new(simd);
        let mut summary = self.map_rows(job, init, |lanes, rows, out| {
            let wants_labels = out.wants(Columns::NEW_LABEL);
            let mut labels: Vec<Label> =
                rows.iter().map(|row| if wants_labels { Label::of(row, out) } else { Label::Missing }).collect();
            if wants_labels {
                labels::solve_missing(lanes, rows.iter(), &mut labels, out);
            }
            let mut copied = 0;
            for (row, label) in rows.iter().zip(&labels) {
                let (puzzle, label) = match (row.puzzle(), label) {
                    (Ok(puzzle), Label::Given(label)) => (puzzle, Some(label)),
                    (Ok(puzzle), Label::Missing) => (puzzle, None),
                    (Ok(_), Label::Unreadable(error)) => {
                        write_malformed(row, &labels::unreadable(error), out)?;
                        continue;
                    }
                    (Err(fault), _) => {
                        write_malformed(row, fault, out)?;
                        continue;
                    }
                };
                write_copies(row, puzzle, label, copies, seed, out)?;
                copied += u64::from(copies);
            }
            out.count("copies", copied);
            Ok(())
        })?;
        summary.extras.insert("seed".to_owned(), json!(seed));
        Ok(summary)
    }
}

fn write_malformed(row: Row<'_>, fault: &str, out: &mut Out<'_>) -> Result<()> {
    let word = Status::Malformed.name();
    out.count(word, 1);
    out.notice(row.source(), row.line(), word, || fault.to_owned());
    out.write(Some(row), Value::Word(word), |column| if column == "copy" { Value::Number(0) } else { Value::Empty })
}

fn write_copies(
    row: Row<'_>,
    puzzle: &Grid,
    label: Option<&Grid>,
    copies: u32,
    seed: u64,
    out: &mut Out<'_>,
) -> Result<()> {
    // A loader that was written for the input's zeros would not read dots.
    let has_zeros = out.format().has_columns()
        && memchr::memchr(b'0', out.fields(row).raw(row.source().shape.puzzle_column).1).is_some();
    let mut write = |copy: u32, puzzle: &Grid, label: Option<&Grid>| {
        out.write(Some(row), Value::Grid(puzzle), |column| match column {
            Columns::NEW_PUZZLE if has_zeros => Value::Digits(puzzle),
            Columns::NEW_PUZZLE => Value::Grid(puzzle),
            Columns::NEW_LABEL => label.map_or(Value::Empty, Value::Grid),
            _ => Value::Number(copy.into()),
        })
    };
    write(0, puzzle, label)?;
    (1..=copies).try_for_each(|copy| {
        let symmetry = Symmetry::for_copy(seed, puzzle, copy.into());
        write(copy, &symmetry.apply(puzzle), label.map(|label| symmetry.apply(label)).as_ref())
    })
}
