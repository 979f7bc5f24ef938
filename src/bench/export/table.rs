//! Tables for a terminal.

use std::fmt;

use comfy_table::{CellAlignment, Table, presets};

use super::sections::{Section, conditions, sections};
use crate::{bench::Report, text::printable};

/// A table for each corpus. The warnings are left out, since they belong on standard error.
impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [hardware, task] = conditions(self);
        write!(f, "{}\n{task}", printable(&hardware))?;
        for section in sections(self) {
            write!(f, "\n\n{}\n{}", printable(&section.title), table(&section).trim_fmt())?;
            section.notes.iter().try_for_each(|note| write!(f, "\n  {}", printable(note)))?;
        }
        Ok(())
    }
}

fn table(section: &Section) -> Table {
    let mut table = Table::new();
    table.load_style(presets::NOTHING).add_rows(section.rows().map(|row| row.map(printable)));
    for (column, content) in table.column_iter_mut().zip(&section.columns) {
        column.set_padding((2, 0));
        column.set_cell_alignment(if content.is_numeric { CellAlignment::Right } else { CellAlignment::Left });
    }
    table
}
