//! Reading a grid as people write it: with separators, rules, brackets and numbers.

use super::{
    Notation, ParseError, Shape,
    text::{cell_value, is_separator, runs, without_rules},
};

impl Notation {
    pub(super) fn read_decorated(self, text: &str, cells: &mut [u8]) -> Result<(), ParseError> {
        // `="004..."` keeps a spreadsheet from reading a number.
        match self.read_cells(text.strip_prefix("=\"").unwrap_or(text), cells) {
            Err(_) if text.contains('\n') => self.read_cells(&without_rules(text), cells),
            read => read.map_err(|error| name_the_cause(text.trim(), self.shape, error)),
        }
    }

    fn read_cells(self, text: &str, cells: &mut [u8]) -> Result<(), ParseError> {
        let text = &*self.with_usual_blanks(text);
        // The runs of cells between separators tell `10` in a list from `1` and `0`.
        let (mut count, mut runs, mut in_run, mut stranger) = (0, 0, false, None);
        for (index, character) in text.chars().enumerate() {
            let fault = || ParseError::Character { character, position: index + 1 };
            match u8::try_from(character).ok().and_then(|byte| self.cell_value(byte)) {
                Some(digit) if count < cells.len() => cells[count] = digit,
                Some(_) => {}
                None if is_separator(character) => {
                    in_run = false;
                    continue;
                }
                // A wrong number of cells says more than a 7 in a 6x6 grid does.
                None if character.is_ascii_digit() => stranger = stranger.or_else(|| Some(fault())),
                None => return Err(fault()),
            }
            count += 1;
            runs += usize::from(!in_run);
            in_run = true;
        }
        let (shape, is_list) = (self.shape, runs > cells.len() / 2);
        match count {
            0 => return Err(ParseError::Empty),
            _ if runs == cells.len() && (count != runs || stranger.is_some()) => self.read_numbers(text, cells)?,
            _ if is_list && runs != cells.len() => return Err(ParseError::Length { shape, cells: runs }),
            _ if count != cells.len() => return Err(ParseError::Length { shape, cells: count }),
            _ => stranger.map_or(Ok(()), Err)?,
        }
        if runs == 1 { Ok(()) } else { uneven_row(text, self.shape).map_or(Ok(()), Err) }
    }

    /// Reads a list of numbers, some of which take several characters, as `12` and `4.0` do.
    fn read_numbers(self, text: &str, cells: &mut [u8]) -> Result<(), ParseError> {
        let shape = self.shape;
        for (index, (cell, run)) in cells.iter_mut().zip(runs(text)).enumerate() {
            let whole = run.split_once('.').filter(|(_, rest)| rest.bytes().all(|byte| byte == b'0'));
            *cell = match (run.as_bytes(), whole.map_or(run, |parts| parts.0).parse::<i64>()) {
                (_, Ok(value)) => {
                    self.number_value(value).ok_or(ParseError::Value { shape, value, position: index + 1 })?
                }
                (&[mark], _) => self.cell_value(mark).unwrap_or(0),
                _ if run.parse::<f64>().is_ok_and(|number| number.fract() != 0.0) => {
                    return Err(ParseError::Fraction { text: run.chars().take(20).collect(), position: index + 1 });
                }
                _ => return Err(ParseError::Length { shape, cells: runs(text).map(str::len).sum() }),
            };
        }
        Ok(())
    }
}

/// Where a text with the right number of cells is in the right number of rows, the first of the wrong length: a short
/// row and a long one would shift the cells between them.
fn uneven_row(text: &str, shape: Shape) -> Option<ParseError> {
    let is_list = runs(text).count() == shape.cells();
    let length = |row: &str| if is_list { runs(row).count() } else { runs(row).map(str::len).sum() };
    let lengths = |breaks: fn(char) -> bool| text.split(breaks).map(length).filter(|&cells| cells > 0);
    let breaks: [fn(char) -> bool; 4] = [|c| c == '\n', |c| "])".contains(c), |c| "/;".contains(c), is_separator];
    let rows = breaks.into_iter().find(|&breaks| lengths(breaks).count() == shape.side())?;
    lengths(rows).zip(1..).find(|&(cells, _)| cells != shape.side()).map(|(cells, row)| ParseError::Row {
        shape,
        row,
        cells,
    })
}

/// Replaces a general error with a known way in which puzzles get damaged or mistaken.
fn name_the_cause(text: &str, shape: Shape, error: ParseError) -> ParseError {
    let is_symbol = |byte: u8| byte.is_ascii_alphanumeric() || cell_value(byte).is_some();
    let is_prose = text.bytes().all(|byte| byte.is_ascii_alphabetic());
    let size = match error {
        ParseError::Length { cells, .. } => cells,
        _ if text.len() > 81 && text.bytes().all(is_symbol) && !is_prose => text.len(),
        _ => 0,
    };
    match size {
        _ if text.contains(['e', 'E']) && is_number(text) => ParseError::Rounded(text.to_owned()),
        729 => ParseError::Pencilmarks,
        _ if shape != Shape::CLASSIC && size > 0 && size != shape.cells() => ParseError::Length { shape, cells: size },
        _ if shape != Shape::CLASSIC => error,
        16 | 36 | 144 | 256 | 625 => ParseError::OtherSize(size.isqrt()),
        60..81 if !text.starts_with('0') && text.bytes().all(|byte| byte.is_ascii_digit()) => {
            ParseError::StrippedZeros(size)
        }
        _ => error,
    }
}

fn is_number(text: &str) -> bool {
    text.len() < 40 && text.replace(',', ".").parse::<f64>().is_ok()
}
