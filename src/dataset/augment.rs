//! Each row, and then copies of it in disguise.

use serde_json::json;

use super::labels::{self, Label};
use crate::{
    Error, Grid, Lanes, Run, Status, Summary, Symmetry,
    error::Result,
    input::Row,
    output::{Columns, Stencil, Value},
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
        let init = || (Lanes::new(simd), Copier { copies, seed, stencil: Stencil::default() });
        let repeats_columns = copies > 0 && self.select.is_none() && self.resolved_format()?.has_columns();
        let mut summary = self.map_rows(job, init, |(lanes, copier), rows, out| {
            if repeats_columns {
                labels::warn_of_spare_grids(rows, out);
            }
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
                copier.write(row, puzzle, label, out)?;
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

struct Copier {
    copies: u32,
    seed: u64,
    stencil: Stencil,
}

impl Copier {
    fn write(&mut self, row: Row<'_>, puzzle: &Grid, label: Option<&Grid>, out: &mut Out<'_>) -> Result<()> {
        let mut symmetries =
            (0..=u64::from(self.copies)).map(|copy| (copy, Symmetry::for_copy(self.seed, puzzle, copy)));
        if !out.format().has_columns() {
            return symmetries.try_for_each(|(_, symmetry)| {
                out.write(Some(row), Value::Grid(&symmetry.apply(puzzle)), |_| Value::Empty)
            });
        }
        // A loader that was written for the input's zeros would not read dots.
        let has_zeros = out.fields(row).raw(row.source().shape.puzzle_column).1.contains(&b'0');
        let (blank, is_numbered) = (if has_zeros { b'0' } else { b'.' }, out.wants("copy"));
        for (copy, symmetry) in symmetries {
            if copy == 0 || is_numbered {
                out.cut(&mut self.stencil, row, |column| match column {
                    Columns::NEW_PUZZLE => Value::Grid(puzzle),
                    Columns::NEW_LABEL => label.map_or(Value::Empty, Value::Grid),
                    _ => Value::Number(copy),
                });
            }
            let fill =
                |column: &str| symmetry.spell(label.filter(|_| column == Columns::NEW_LABEL).unwrap_or(puzzle), blank);
            out.write_raw(|bytes| self.stencil.print(bytes, fill))?;
        }
        Ok(())
    }
}
