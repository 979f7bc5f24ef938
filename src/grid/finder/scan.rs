//! From text to cells, and the gaps between them. Markup is a gap, and a word ends a run of cells.

use std::{mem, ops::Range};

use super::{
    Gap, lines,
    tokens::{Alphabet, Token},
};

/// A cell as it stands in the text.
#[derive(Clone, Copy)]
pub(super) struct Spot {
    pub start: usize,
    /// Counted as [`Gap::lines`] is. Only differences matter, so it may wrap.
    pub line: u32,
    /// Zero for a cell of a table that was left empty.
    pub length: u8,
    pub digit: u8,
    pub gap: Gap,
}

#[derive(Clone, Copy)]
pub(super) struct Word {
    pub line: u32,
    pub kind: WordKind,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum WordKind {
    /// `Row 3`, `r3`, `line` or the Chinese for it.
    RowName,
    /// One letter, which may label a row.
    Letter,
    Prose,
}

pub(super) struct Scanner<'a> {
    text: &'a [u8],
    alphabet: &'a Alphabet,
    spots: &'a mut Vec<Spot>,
    at: usize,
    line: u32,
    /// The gap since the last cell.
    gap: Gap,
    line_start: usize,
    /// Whether this line has had a cell, a word or a rule.
    is_line_used: bool,
    /// What opened the present cell of a table, while that is empty: `|`, `&`, or `\` for the end of a row in LaTeX.
    opened_by: Option<u8>,
}

impl<'a> Scanner<'a> {
    pub fn new(text: &'a [u8], alphabet: &'a Alphabet, spots: &'a mut Vec<Spot>) -> Scanner<'a> {
        let (gap, is_line_used, opened_by) = (Gap::default(), false, None);
        let mut scanner =
            Scanner { text, alphabet, spots, at: 0, line: 0, gap, line_start: 0, is_line_used, opened_by };
        scanner.start_line(None);
        scanner
    }

    /// The cells that the last scan passed.
    pub fn spots(&self) -> &[Spot] {
        self.spots
    }

    /// Gathers cells up to the next word, or to the end.
    pub fn scan_to_word(&mut self) -> Option<Word> {
        self.spots.clear();
        while let Some(&byte) = self.text.get(self.at) {
            if let Some(length) = self.alphabet.long_blank(self.rest()) {
                self.push(self.at, length, 0);
                self.at += length;
                continue;
            }
            let word = if self.alphabet.is_in_token(byte) { self.token() } else { self.markup(byte) };
            if let Some(kind) = word {
                (self.is_line_used, self.opened_by) = (true, None);
                self.mark(Gap::MOST_MARKS);
                return Some(Word { line: self.line, kind });
            }
        }
        None
    }

    fn rest(&self) -> &'a [u8] {
        &self.text[self.at..]
    }

    fn push(&mut self, start: usize, length: usize, digit: u8) {
        self.spots.push(Spot { start, line: self.line, length: length as u8, digit, gap: mem::take(&mut self.gap) });
        (self.is_line_used, self.opened_by) = (true, None);
    }

    fn mark(&mut self, weight: u8) {
        self.gap.marks = (self.gap.marks + weight).min(Gap::MOST_MARKS);
    }

    fn token(&mut self) -> Option<WordKind> {
        let (start, rest, alphabet) = (self.at, self.rest(), self.alphabet);
        let token = &rest[..rest.iter().take_while(|&&byte| alphabet.is_in_token(byte)).count()];
        self.at += token.len();
        if let [byte] = *token
            && alphabet.is_cell(byte)
        {
            self.push(start, 1, alphabet.digit(byte));
            return None;
        }
        let is_beside_bar = self.text[..start].ends_with(b"|") || self.rest().starts_with(b"|");
        let mut push_cells = |cells: Range<usize>, skipped: u8| {
            for at in cells.filter(|&at| token[at] != skipped) {
                self.push(start + at, 1, alphabet.digit(token[at]));
            }
        };
        match alphabet.classify(token, is_beside_bar) {
            Token::Number(digit) => self.push(start, token.len().min(u8::MAX.into()), digit),
            Token::Cells(before, after) => push_cells(before..token.len() - after, 0),
            Token::Dashed => push_cells(0..token.iter().rposition(u8::is_ascii_alphanumeric)? + 1, b'-'),
            Token::Word => match alphabet.grid_within(token) {
                Some(at) => push_cells(at..at + alphabet.notation.shape.cells(), 0),
                None if token == b"null" || token == b"None" => self.push(start, token.len(), 0),
                None => return Some(self.word(token)),
            },
        }
        None
    }

    fn word(&mut self, token: &[u8]) -> WordKind {
        let start = token.iter().take_while(|byte| !byte.is_ascii_alphabetic()).count();
        let (name, after) =
            token[start..].split_at(token[start..].iter().take_while(|b| b.is_ascii_alphabetic()).count());
        let has_number = after.iter().any(u8::is_ascii_digit);
        let is_called = |word: &[u8]| name.eq_ignore_ascii_case(word);
        if !(is_called(b"row") || is_called(b"line") || is_called(b"r") && has_number) {
            return if name.len() == 1 && !has_number { WordKind::Letter } else { WordKind::Prose };
        }
        // The row's number is part of its name, unless it could be the first cell.
        if let ([b' ', rest @ ..], false) = (self.rest(), has_number) {
            let length = rest.iter().take_while(|byte| byte.is_ascii_digit()).count();
            let side = self.alphabet.notation.shape.side();
            let is_cell = matches!(rest[length..], [b',' | b' ', b'0'..=b'9', ..])
                || rest.get(..side).is_some_and(|row| row.iter().all(|&byte| self.alphabet.is_cell(byte)));
            if (1..=2).contains(&length) && !is_cell {
                self.at += 1 + length;
            }
        }
        WordKind::RowName
    }

    fn markup(&mut self, byte: u8) -> Option<WordKind> {
        if byte == b' ' {
            self.gap.marks = self.gap.marks.max(1);
            self.at += 1;
            return None;
        }
        if let Some(length) = lines::line_break(self.rest()) {
            self.at += length;
            self.end_line();
            self.start_line(Some(self.line_start));
            return None;
        }
        self.at += 1;
        match byte {
            b'{' | b'}' | b'$' => {}
            b'|' | b'&' => self.divider(byte, 1),
            b'\\' => self.latex(),
            b'<' => self.tag(),
            0x80.. => return self.beyond_ascii(),
            _ => {
                self.opened_by = None;
                // A colon parts a title from its cells more firmly than a comma parts those.
                self.mark(if byte == b':' { 3 } else { 2 });
            }
        }
        None
    }

    fn end_line(&mut self) {
        let lines = if mem::take(&mut self.is_line_used) { 1 } else { 2 };
        self.line = self.line.wrapping_add(lines.into());
        self.gap.lines = (self.gap.lines + lines).min(Gap::MOST_LINES);
        self.opened_by.take_if(|opener| *opener != b'\\');
    }

    fn start_line(&mut self, above: Option<usize>) {
        if let Some(length) = lines::rule(self.text, self.at, above) {
            self.at += length;
            self.is_line_used = true;
            return;
        }
        self.line_start = self.at;
        if let Some((dashes, length)) = lines::list_item(self.rest(), self.alphabet.notation.shape.side() - 2) {
            self.at += length;
            self.gap.marks = dashes.min(Gap::MOST_MARKS);
        }
    }

    /// Two dividers with nothing between them enclose a blank, but `||` is one thick divider.
    fn divider(&mut self, kind: u8, length: usize) {
        let start = self.at - length;
        let is_blank = match (self.opened_by, kind) {
            (Some(b'|'), b'|') => self.text[..start].ends_with(b" "),
            (Some(b'&'), b'&' | b'\\') | (Some(b'\\'), b'&') => true,
            _ => false,
        };
        if is_blank {
            self.push(start, 0, 0);
        }
        self.opened_by = Some(kind);
        self.mark(2);
    }

    /// What follows a backslash.
    fn latex(&mut self) {
        let (start, rest) = (self.at - 1, self.rest());
        let name = &rest[..rest.iter().take_while(|byte| byte.is_ascii_alphabetic()).count()];
        self.at += name.len();
        match name {
            [] if rest.starts_with(b"\\") => {
                self.at += 1;
                self.divider(b'\\', 2);
                // The space below a row, as in `\\[2pt]`.
                let is_space = |&length: &usize| matches!(self.rest()[..length], [b'[', .., b'a'..=b'z', b']']);
                self.at += self.length_to(b']').filter(is_space).unwrap_or(0);
                self.end_line();
                self.is_line_used = true;
            }
            b"cdot" | b"square" | b"Box" => self.push(start, 1 + name.len(), 0),
            b"color" | b"textcolor" | b"cellcolor" | b"cline" | b"phantom" => self.skip_argument(),
            b"begin" => {
                self.skip_argument();
                if rest.starts_with(b"begin{array}") || rest.starts_with(b"begin{tabular}") {
                    self.skip_argument();
                }
                self.mark(Gap::MOST_MARKS);
                self.opened_by = Some(b'\\');
            }
            b"end" if self.opened_by == Some(b'&') => self.push(start, 0, 0),
            _ => {}
        }
    }

    /// The bytes up to and including this one, if it comes soon and on the same line.
    fn length_to(&self, end: u8) -> Option<usize> {
        let mut line = self.rest().iter().take(120).take_while(|&&byte| byte != b'\n');
        line.position(|&byte| byte == end).map(|at| at + 1)
    }

    fn skip_argument(&mut self) {
        if self.rest().starts_with(b"{") {
            self.at += self.length_to(b'}').unwrap_or(0);
        }
    }

    /// A tag is one mark, so the rows of a table in HTML stand further apart than its cells. The attributes of other
    /// tags than a table's may hold a grid, and are read as text.
    fn tag(&mut self) {
        let rest = self.rest();
        let name = &rest[..rest.iter().take_while(|&&byte| byte.is_ascii_alphabetic() || byte == b'/').count()];
        self.mark(2);
        if rest.get(name.len()) == Some(&b'>') || matches!(name, b"td" | b"th" | b"tr") {
            self.at += self.length_to(b'>').unwrap_or(0);
        }
        if name == b"td" && self.rest().starts_with(b"</td>") {
            self.push(self.at, 0, 0);
        }
    }

    fn beyond_ascii(&mut self) -> Option<WordKind> {
        let start = self.at - 1;
        let bytes = &self.text[start..self.text.len().min(start + 4)];
        let character = bytes.utf8_chunks().next().and_then(|chunk| chunk.valid().chars().next());
        let length = character.map_or(1, char::len_utf8);
        self.at = start + length;
        match character {
            Some('·' | '•' | '□') => self.push(start, length, 0),
            Some('│' | '┃' | '║' | '┆' | '┊') => self.divider(b'|', length),
            Some('行') => return Some(WordKind::RowName),
            Some(letter) if letter.is_alphabetic() => return Some(WordKind::Prose),
            Some('─'..='╿') => (self.is_line_used, self.opened_by) = (true, None),
            _ => self.mark(2),
        }
        None
    }
}
