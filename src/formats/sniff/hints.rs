//! The setting that would make a text readable, where no row of it is.

use super::Sample;
use crate::{
    error::{Error, ErrorKind, Result},
    formats::{Reading, syntax::Dialect},
    grid::{Blank, Notation, Stated, is_separator},
    table::InputLayout,
    text::decode,
};

impl Sample<'_> {
    /// The dialect, unless no row can be read without another blank.
    pub(super) fn advised_dialect(self) -> Result<Dialect> {
        let dialect = self.dialect();
        let has_rows = dialect.as_ref().is_ok_and(|dialect| {
            dialect.sound_rows >= if dialect.layout() == InputLayout::Grids { self.notation.shape.side() } else { 1 }
        });
        let Some(blank) = (!has_rows && self.reading.choose.is_none()).then(|| self.likeliest_blank()).flatten() else {
            return dialect;
        };
        let reading = Reading { stated: Stated { blank: Some(blank), ..self.reading.stated }, ..self.reading.clone() };
        let sample = Sample { reading: &reading, notation: Notation { blank: Some(blank), ..self.notation }, ..self };
        let with_blank = sample.find_notation().and_then(|notation| Sample { notation, ..sample }.dialect());
        if with_blank.is_ok_and(|dialect| dialect.sound_rows > 0) {
            let cause = format!("no row can be read unless {:?} is a blank", blank.as_str());
            return Err(Error::new(ErrorKind::Input, cause).see("blank"));
        }
        dialect
    }

    /// The commonest mark that is no cell and no separator, if there are enough of it for the blanks of a puzzle.
    fn likeliest_blank(self) -> Option<Blank> {
        let text = decode(&self.text[..self.text.len().min(super::FIRST_BYTES)]);
        let is_cell = |mark: char| u8::try_from(mark).is_ok_and(|byte| self.notation.cell_value(byte).is_some());
        let is_foreign = |mark: char| !is_cell(mark) && !is_separator(mark);
        let mut marks: Vec<&str> = text.matches(|mark: char| is_foreign(mark) && !mark.is_alphabetic()).collect();
        // A letter is no blank where it stands in a word with others.
        for word in text.split(|mark: char| !mark.is_alphabetic()) {
            let letters: Vec<&str> = word.matches(is_foreign).collect();
            if letters.iter().all(|&letter| letter == letters[0]) {
                marks.extend(letters);
            }
        }
        marks.extend(text.matches("-1"));
        marks.sort_unstable();
        let commonest = marks.chunk_by(|a, b| a == b).max_by_key(|same| same.len())?;
        let digits = text.matches(|mark: char| mark.is_ascii_digit()).count();
        let is_likely = self.notation.blank.is_none() && commonest.len().min(digits) >= self.notation.shape.side();
        Blank::new(commonest[0]).filter(|_| is_likely)
    }
}
