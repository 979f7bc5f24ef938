//! A board drawn with its candidates.

use std::{array, fmt};

use super::board::Board;
use crate::grid::{Cell, set_bits};

/// A line for each row, with rules around the boxes. A filled cell is its digit in brackets.
pub(super) struct Picture<'a>(pub(super) &'a Board);

impl Picture<'_> {
    fn text_of(&self, cell: Cell) -> String {
        match self.0.grid.0[cell.index()] {
            0 => set_bits(self.0.options(cell)).map(|bit| char::from(b'1' + bit as u8)).collect(),
            digit => format!("[{digit}]"),
        }
    }
}

impl fmt::Display for Picture<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rows: [[String; 9]; 9] =
            array::from_fn(|row| array::from_fn(|column| self.text_of(Cell((9 * row + column) as u8))));
        let widths: [usize; 9] = array::from_fn(|column| rows.iter().map(|row| row[column].len()).fold(2, usize::max));
        let line = |cells: &[String; 9], wall: char| {
            let mut line = String::new();
            for (column, (cell, width)) in cells.iter().zip(widths).enumerate() {
                if column % 3 == 0 {
                    line += &format!("{wall} ");
                }
                line += &format!("{cell:width$} ");
            }
            format!("{line}{wall}")
        };
        let rule = line(&Default::default(), '+').replace(' ', "-");
        writeln!(f, "        {}", line(&array::from_fn(|column| format!("c{}", column + 1)), ' ').trim_end())?;
        for (index, row) in rows.iter().enumerate() {
            if index % 3 == 0 {
                writeln!(f, "        {rule}")?;
            }
            writeln!(f, "     r{} {}", index + 1, line(row, '|'))?;
        }
        write!(f, "        {rule}")
    }
}
