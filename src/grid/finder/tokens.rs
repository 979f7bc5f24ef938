//! What a run of letters, digits and blanks stands for.

use std::array;

use crate::grid::Notation;

/// Set in a number that is no digit of the grid. It may label a row, but spoils one that it stands in.
pub(super) const OUT_OF_RANGE: u8 = 0x80;
const LETTER: u8 = 0xfe;
const MARKUP: u8 = 0xff;

/// The characters that are cells.
pub(super) struct Alphabet {
    pub notation: Notation,
    digits: [u8; 256],
}

pub(super) enum Token {
    /// One cell, written with several characters, as `12` or `4.0`.
    Number(u8),
    /// A cell for each character of the token, less this many at its start and at its end.
    Cells(usize, usize),
    /// Groups of cells with dashes between them.
    Dashed,
    Word,
}

impl Alphabet {
    pub fn new(notation: Notation) -> Alphabet {
        let digit = |byte: u8| match (notation.cell_value(byte), byte) {
            _ if notation.blank.is_some_and(|blank| blank.as_str().as_bytes() == [byte]) => 0,
            (Some(digit), _) => digit,
            (None, b'?') => 0,
            (None, b'0'..=b'9') => number_or_label(notation, byte - b'0'),
            (None, _) if byte.is_ascii_alphabetic() => LETTER,
            (None, _) => MARKUP,
        };
        Alphabet { notation, digits: array::from_fn(|byte| digit(byte as u8)) }
    }

    pub fn digit(&self, byte: u8) -> u8 {
        self.digits[usize::from(byte)]
    }

    pub fn is_cell(&self, byte: u8) -> bool {
        self.digit(byte) < LETTER
    }

    pub fn is_in_token(&self, byte: u8) -> bool {
        self.digit(byte) != MARKUP
    }

    /// The length of the user's own blank, if it has several bytes and starts the text.
    pub fn long_blank(&self, text: &[u8]) -> Option<usize> {
        let blank = self.notation.blank.as_ref()?.as_str().as_bytes();
        (blank.len() > 1 && text.starts_with(blank)).then_some(blank.len())
    }

    /// Stars, dots and dashes are blanks where the length says so, and otherwise emphasis and punctuation.
    pub fn classify(&self, token: &[u8], is_beside_bar: bool) -> Token {
        if !token.iter().all(|&byte| self.is_cell(byte)) {
            return Token::Word;
        }
        let (side, width) = (self.notation.shape.side(), self.notation.shape.box_columns());
        let is_whole = |length: usize| length == 1 || length == side || length == self.notation.shape.cells();
        if is_whole(token.len()) {
            return Token::Cells(0, 0);
        }
        let is_star = |byte: &&u8| **byte == b'*' && !(token.len() == width && is_beside_bar);
        let trim_stars = |text: &[u8]| text.len() - text.iter().rev().take_while(is_star).count();
        let before = token.iter().take_while(is_star).count();
        let mut rest = &token[before..][..trim_stars(&token[before..])];
        let is_group = rest.len() == width && (width > 2 || is_beside_bar);
        if let [sentence @ .., b'.'] = rest
            && !(is_group
                || is_whole(rest.len())
                || sentence.contains(&b'.') && sentence.len() != self.notation.shape.cells())
        {
            rest = &sentence[..trim_stars(sentence)];
        }
        match self.number(rest) {
            Some(number) => Token::Number(number),
            None if self.is_dashed(rest) => Token::Dashed,
            None => Token::Cells(before, token.len() - before - rest.len()),
        }
    }

    fn number(&self, token: &[u8]) -> Option<u8> {
        let side = self.notation.shape.side();
        let number = match *token {
            [units @ b'0'..=b'9', b'.', b'0'] => units - b'0',
            [tens @ b'0'..=b'9', units @ b'0'..=b'9'] | [tens @ b'0'..=b'9', units @ b'0'..=b'9', b'.', b'0']
                if side > 9 =>
            {
                (tens - b'0') * 10 + units - b'0'
            }
            _ => return None,
        };
        Some(number_or_label(self.notation, number))
    }

    /// Whether the token is whole rows, as `534-678-912` is.
    fn is_dashed(&self, token: &[u8]) -> bool {
        let Some(length @ 1..) = token.iter().position(|&byte| byte == b'-') else { return false };
        let groups = (token.len() + 1) / (length + 1);
        (groups * length).is_multiple_of(self.notation.shape.side())
            && token.split(|&byte| byte == b'-').all(|group| group.len() == length)
    }

    /// Where a whole grid starts inside a word, as in a file's name or an escaped URL.
    pub fn grid_within(&self, word: &[u8]) -> Option<usize> {
        let (cells, mut start) = (self.notation.shape.cells(), 0);
        if word.len() <= cells {
            return None;
        }
        word.split(|&byte| !self.is_cell(byte)).find_map(|run| {
            start += run.len() + 1;
            let before = usize::from(run.len() > cells && !run[0].is_ascii_alphanumeric());
            let after = usize::from(run.len() > cells && !run[run.len() - 1].is_ascii_alphanumeric());
            (run.len() == before + cells + after).then(|| start - run.len() - 1 + before)
        })
    }
}

/// A list holds numbers, even where the symbols are letters.
fn number_or_label(notation: Notation, number: u8) -> u8 {
    notation.number_value(number.into()).unwrap_or(OUT_OF_RANGE | number)
}
