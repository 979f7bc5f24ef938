//! The usual ways to show a grid.

use std::{fmt, io::Write, str::FromStr};

use super::{Grids, Notation, Symbols};

/// A way to write a grid, as in a prompt. The examples show the start of a 4x4 grid.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Style {
    /// All cells on one line: `1..4.4..`.
    Line,
    /// A line for each row: `1..4`.
    Rows,
    /// The same with spaces: `1 . . 4`.
    #[default]
    Spaced,
    /// A list of lists of numbers: `[[1, 0, 0, 4], [0, 4, 0, 0]`.
    List,
    /// A Markdown table whose rows and columns are labelled: `| R1 | 1 | . | . | 4 |`.
    Markdown,
    /// With lines around the boxes: `| 1 . | . 4 |`.
    Boxed,
    /// A LaTeX array: `1 & . & . & 4 \\`.
    Latex,
}

impl Style {
    /// Every style there is.
    pub const ALL: &[Style] =
        &[Style::Line, Style::Rows, Style::Spaced, Style::List, Style::Markdown, Style::Boxed, Style::Latex];

    /// The word that stands for this style.
    pub fn name(self) -> &'static str {
        ["line", "rows", "spaced", "list", "markdown", "boxed", "latex"][self as usize]
    }

    /// The text of each grid, with no line break at its end. A blank is `0` in a list, and `.` elsewhere.
    ///
    /// ```
    /// use sudolane::{Grids, Shape, Style};
    ///
    /// let cells = vec![1, 0, 0, 4, 0, 4, 0, 0, 0, 0, 4, 0, 4, 0, 0, 2];
    /// let grids = Grids::from_cells(Shape::new(2, 2).unwrap(), cells).unwrap();
    /// assert_eq!(Style::Rows.render(&grids), ["1..4\n.4..\n..4.\n4..2"]);
    /// ```
    pub fn render(self, grids: &Grids) -> Vec<String> {
        self.render_with(grids, Symbols::default(), None)
    }

    /// [`Style::render`] in other symbols, and perhaps with another text for a blank.
    pub fn render_with(self, grids: &Grids, symbols: Symbols, blank: Option<&str>) -> Vec<String> {
        let notation = Notation { symbols, ..Notation::new(grids.shape) };
        grids.iter().map(|cells| self.to_text(notation, cells, blank)).collect()
    }

    pub(crate) fn to_text(self, notation: Notation, cells: &[u8], blank: Option<&str>) -> String {
        let usual = if self == Style::List && notation.symbols != Symbols::Hex { "0" } else { "." };
        let mut text = Vec::new();
        self.write(notation, cells, blank.unwrap_or(usual), &mut text);
        String::from_utf8(text).expect("all but the blanks is ASCII")
    }

    /// Where 0 is a digit, a blank is never written so, but as a dot.
    pub(crate) fn write(self, notation: Notation, cells: &[u8], blank: &str, text: &mut Vec<u8>) {
        let shape = notation.shape;
        let (side, stacks) = (shape.side(), shape.box_rows());
        let blank = if notation.symbols == Symbols::Hex && blank == "0" { "." } else { blank };
        let write_cell = |digit: u8, text: &mut Vec<u8>| match digit {
            0 => text.extend_from_slice(blank.as_bytes()),
            _ if self == Style::List => _ = write!(text, "{}", digit - u8::from(notation.symbols == Symbols::Hex)),
            _ => text.push(notation.symbols.symbol(digit)),
        };
        let write_rule = |text: &mut Vec<u8>| {
            for _ in 0..stacks {
                text.push(b'+');
                text.resize(text.len() + 2 * shape.box_columns() + 1, b'-');
            }
            text.push(b'+');
        };
        match self {
            Style::List => text.push(b'['),
            Style::Boxed => write_rule(text),
            Style::Latex => {
                let columns = format!("{}|", "c".repeat(shape.box_columns())).repeat(stacks);
                _ = write!(text, "\\begin{{array}}{{|{columns}}}\n\\hline");
            }
            Style::Markdown => {
                let headings: String = (1..=side).map(|column| format!(" C{column} |")).collect();
                _ = write!(text, "| |{headings}\n|{}", "---|".repeat(side + 1));
            }
            _ => {}
        }
        let [between_rows, start, between_cells, between_boxes, end] = self.punctuation().map(str::as_bytes);
        for (row, number) in cells.chunks(side).zip(1usize..) {
            text.extend_from_slice(if number > 1 { between_rows } else { b"" });
            text.extend_from_slice(start);
            if self == Style::Markdown {
                _ = write!(text, "R{number} | ");
            }
            for (segment, stack) in row.chunks(shape.box_columns()).zip(0..) {
                text.extend_from_slice(if stack > 0 { between_boxes } else { b"" });
                for (&digit, column) in segment.iter().zip(0..) {
                    text.extend_from_slice(if column > 0 { between_cells } else { b"" });
                    write_cell(digit, text);
                }
            }
            text.extend_from_slice(end);
            match self {
                _ if !number.is_multiple_of(shape.box_rows()) => {}
                Style::Latex => text.extend_from_slice(b"\n\\hline"),
                Style::Boxed => {
                    text.push(b'\n');
                    write_rule(text);
                }
                _ => {}
            }
        }
        match self {
            Style::List => text.push(b']'),
            Style::Latex => text.extend_from_slice(b"\n\\end{array}"),
            _ => {}
        }
    }

    /// What stands between rows, before each, between its cells and its boxes, and after it.
    fn punctuation(self) -> [&'static str; 5] {
        match self {
            Style::Line => [""; 5],
            Style::Rows => ["\n", "", "", "", ""],
            Style::Spaced => ["\n", "", " ", " ", ""],
            Style::List => [", ", "[", ", ", ", ", "]"],
            Style::Markdown => ["", "\n| ", " | ", " | ", " |"],
            Style::Boxed => ["", "\n| ", " ", " | ", " |"],
            Style::Latex => ["", "\n", " & ", " & ", " \\\\"],
        }
    }
}

impl fmt::Display for Style {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Reads a [name](Style::name).
impl FromStr for Style {
    type Err = String;

    fn from_str(name: &str) -> Result<Style, String> {
        Style::ALL.iter().copied().find(|style| style.name() == name).ok_or_else(|| {
            let names: Vec<_> = Style::ALL.iter().map(|style| style.name()).collect();
            format!("there is no style {name:?}; the styles are {}", names.join(", "))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::{Finder, Shape};

    #[test]
    fn each_style_looks_as_documented() {
        let cells = [1, 0, 0, 4, 0, 4, 0, 0, 0, 0, 4, 0, 4, 0, 0, 2];
        let text = |style: Style| style.to_text(Notation::new(Shape::new(2, 2).unwrap()), &cells, None);
        assert_eq!(text(Style::Line), "1..4.4....4.4..2");
        assert_eq!(text(Style::Spaced), "1 . . 4\n. 4 . .\n. . 4 .\n4 . . 2");
        assert_eq!(text(Style::List), "[[1, 0, 0, 4], [0, 4, 0, 0], [0, 0, 4, 0], [4, 0, 0, 2]]");
        let rule = "+-----+-----+";
        let boxed = format!("{rule}\n| 1 . | . 4 |\n| . 4 | . . |\n{rule}\n| . . | 4 . |\n| 4 . | . 2 |\n{rule}");
        assert_eq!(text(Style::Boxed), boxed);
        assert!(text(Style::Markdown).starts_with("| | C1 | C2 | C3 | C4 |\n|---|---|---|---|---|\n| R1 | 1 | . |"));
        assert!(text(Style::Latex).starts_with("\\begin{array}{|cc|cc|}\n\\hline\n1 & . & . & 4 \\\\\n. & 4"));
    }

    #[test]
    fn the_finder_reads_every_style_at_every_shape() {
        for (shape, &style) in Shape::all().flat_map(|shape| Style::ALL.iter().map(move |style| (shape, style))) {
            let cells: Vec<u8> = (0..shape.cells()).map(|cell| (cell * cell / 3 % (shape.side() + 1)) as u8).collect();
            for (symbols, blank) in
                [(Symbols::Digits, None), (Symbols::Digits, Some("_")), (Symbols::Hex, None), (Symbols::Letters, None)]
            {
                let notation = Notation { symbols, ..Notation::new(shape) };
                let text = format!("Solve this:\n{}\nThanks.", style.to_text(notation, &cells, blank));
                let mut finder = Finder::new(notation);
                assert_eq!(finder.last_puzzle(text.as_bytes()).map(|found| found.cells), Some(&cells[..]), "{text}");
            }
        }
    }
}
