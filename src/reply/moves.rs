//! The moves in a text.
//!
//! | Form | Who writes it |
//! |---|---|
//! | `r1c2: 8`, `r1c2=8` | Sudoku-Bench |
//! | `[1 2 8]` | TextArena |
//! | `\boxed{1 2 8}` | GEM |
//! | `r1c2 is 8`, at the start of a sentence | `explain` |
//! | `place 8 in r1c2`, `guess 8 in r1c2`, `take back 8 in r1c2` | `trace` |

use std::ops::Range;

use super::spoken::BOXED;
use crate::grid::Notation;

/// A digit from 1, in a cell that is its index in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Placement {
    pub cell: u8,
    pub digit: u8,
}

impl Placement {
    /// All three count from 1. There is none off the board.
    pub fn new(side: usize, row: usize, column: usize, digit: usize) -> Option<Placement> {
        let is_on_board = [row, column, digit].iter().all(|number| (1..=side).contains(number));
        is_on_board.then(|| Placement { cell: ((row - 1) * side + column - 1) as u8, digit: digit as u8 })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    Place(Placement),
    /// Undoes everything back to and including this placement.
    TakeBack(Placement),
    /// It has the form of a move, but is off the board or offers several digits.
    Unreadable,
}

/// The moves of a text in order, with their bytes.
pub(crate) struct Moves<'a> {
    text: &'a [u8],
    notation: Notation,
    at: usize,
}

impl<'a> Moves<'a> {
    pub fn new(text: &'a [u8], notation: Notation) -> Moves<'a> {
        Moves { text, notation, at: 0 }
    }

    pub fn actions(self) -> impl Iterator<Item = Action> {
        self.map(|(action, _)| action)
    }

    /// Whether the text has moves, and no words beside them.
    pub fn fill_the_text(self) -> bool {
        let (text, mut end) = (self.text, 0);
        let has_word = |text: &[u8]| text.iter().any(u8::is_ascii_alphabetic);
        for (_, span) in self {
            if has_word(&text[end..span.start.max(end)]) {
                return false;
            }
            end = span.end;
        }
        end > 0 && !has_word(&text[end..])
    }

    fn cursor(&self, at: usize) -> Cursor<'a> {
        Cursor { rest: &self.text[at..], notation: self.notation }
    }

    fn offset(&self, cursor: Cursor<'_>) -> usize {
        self.text.len() - cursor.rest.len()
    }

    fn action(&self, kind: fn(Placement) -> Action, [row, column, digit]: [usize; 3]) -> Action {
        Placement::new(self.notation.shape.side(), row, column, digit).map_or(Action::Unreadable, kind)
    }

    /// The move that starts here, and its end.
    fn move_at(&self, at: usize) -> Option<(Action, usize)> {
        let mut cursor = self.cursor(at);
        let starts_word = || at == 0 || !self.text[at - 1].is_ascii_alphanumeric();
        let could_command = || starts_word() && !denies(&self.text[..at]);
        let action = match self.text[at] {
            b'r' | b'R' if starts_word() => self.assignment(&mut cursor, &self.text[..at])?,
            b'p' | b'P' if could_command() => self.command(&mut cursor, "place ", Action::Place)?,
            b'g' | b'G' if could_command() => self.command(&mut cursor, "guess ", Action::Place)?,
            b't' | b'T' if could_command() => self.command(&mut cursor, "take back ", Action::TakeBack)?,
            // With commas, it would be a list of candidates.
            b'[' => self.action(Action::Place, cursor.enclosed(b"[", b" ", b"]")?),
            b'\\' => self.action(Action::Place, cursor.enclosed(BOXED, IN_BOX, b"}")?),
            // The inside of a box.
            b'0'..=b'9' if at == 0 => {
                self.action(Action::Place, cursor.enclosed(b"", IN_BOX, b"").filter(|_| cursor.rest.is_empty())?)
            }
            _ => return None,
        };
        Some((action, self.offset(cursor)))
    }

    fn assignment(&self, cursor: &mut Cursor<'_>, before: &[u8]) -> Option<Action> {
        let [row, column] = cursor.cell()?;
        cursor.skip_padding();
        let is_claim = |cursor: &mut Cursor<'_>| cursor.eat(b"is ") && starts_sentence(before);
        if !(cursor.eat(b":") || cursor.eat(b"=") || is_claim(cursor)) {
            return None;
        }
        cursor.skip_padding();
        let action = self.action(Action::Place, [row, column, cursor.digit()?]);
        Some(if cursor.offers_another_digit() { Action::Unreadable } else { action })
    }

    fn command(&self, cursor: &mut Cursor<'_>, verb: &str, kind: fn(Placement) -> Action) -> Option<Action> {
        cursor.expect(verb.as_bytes())?;
        let digit = cursor.digit()?;
        cursor.expect(b" in ")?;
        let [row, column] = cursor.cell()?;
        Some(self.action(kind, [row, column, digit]))
    }
}

impl Iterator for Moves<'_> {
    type Item = (Action, Range<usize>);

    fn next(&mut self) -> Option<Self::Item> {
        let (start, (action, end)) = (self.at..self.text.len()).find_map(|at| Some((at, self.move_at(at)?)))?;
        self.at = end;
        Some((action, start..end))
    }
}

/// Spaces, the quotes of JSON, and the emphasis of Markdown and LaTeX.
const PADDING: &[u8] = b" \t\"*`$";

/// What may part the numbers in a box, such as LaTeX's `\,` and `\;`.
const IN_BOX: &[u8] = b" ,\\;";

/// As in `we cannot place 8 in r1c2`.
fn denies(before: &[u8]) -> bool {
    ["not ", "n't ", "n’t "].iter().any(|denial| before.ends_with(denial.as_bytes()))
}

/// The reasons of `explain` say what a cell is too, but always after other words, or after the `[2]` of a proof.
fn starts_sentence(before: &[u8]) -> bool {
    let last = before.iter().rfind(|byte| !PADDING.contains(byte));
    last.is_none_or(|byte| b"\n\r.:)-".contains(byte))
}

/// The text that is still to be read. After a failure it is anywhere.
#[derive(Clone, Copy)]
struct Cursor<'a> {
    rest: &'a [u8],
    notation: Notation,
}

impl<'a> Cursor<'a> {
    fn eat(&mut self, word: &[u8]) -> bool {
        let is_next = self.rest.get(..word.len()).is_some_and(|next| next.eq_ignore_ascii_case(word));
        if is_next {
            self.rest = &self.rest[word.len()..];
        }
        is_next
    }

    fn expect(&mut self, word: &[u8]) -> Option<()> {
        self.eat(word).then_some(())
    }

    fn take_while(&mut self, test: impl Fn(&u8) -> bool) -> &'a [u8] {
        let taken;
        (taken, self.rest) = self.rest.split_at(self.rest.iter().take_while(|byte| test(byte)).count());
        taken
    }

    fn skip(&mut self, bytes: &[u8]) {
        self.take_while(|byte| bytes.contains(byte));
    }

    fn skip_padding(&mut self) {
        self.skip(PADDING);
        // Some models put a narrow space on each side of a sign.
        if self.eat("\u{202f}".as_bytes()) {
            self.skip(PADDING);
        }
    }

    /// A number that is too large for any board may come out as another that is.
    fn number(&mut self) -> Option<usize> {
        let digits = self.take_while(u8::is_ascii_digit);
        let value = digits.iter().fold(0, |value: usize, digit| (10 * value + usize::from(digit - b'0')).min(1000));
        (!digits.is_empty()).then_some(value)
    }

    fn cell(&mut self) -> Option<[usize; 2]> {
        let row = self.expect(b"r").and_then(|()| self.number())?;
        let column = self.expect(b"c").and_then(|()| self.number())?;
        Some([row, column])
    }

    /// A number or a letter. It is 0 if the board has no such number.
    fn digit(&mut self) -> Option<usize> {
        let digit = match *self.rest {
            // The article, as in `r1c2: a naked single`. A cell, `in` and `or` are shorter words.
            [b'a', b' ', b'a'..=b'z', b'a'..=b'z', b'a'..=b'z', ..] => return None,
            [letter, ..] if letter.is_ascii_alphabetic() => {
                self.rest = &self.rest[1..];
                self.notation.cell_value(letter).filter(|&digit| digit > 0)?
            }
            _ => self.number().map(|number| self.notation.number_value(number as i64).unwrap_or(0))?,
        };
        (!self.rest.first().is_some_and(u8::is_ascii_alphanumeric)).then_some(digit.into())
    }

    /// A row, a column and a digit.
    fn enclosed(&mut self, opening: &[u8], separators: &[u8], closing: &[u8]) -> Option<[usize; 3]> {
        self.expect(opening)?;
        self.skip(b" ");
        let row = self.number()?;
        self.skip(separators);
        let column = self.number()?;
        self.skip(separators);
        let digit = self.digit()?;
        self.skip(b" ");
        self.expect(closing).map(|()| [row, column, digit])
    }

    /// Whether the digit just read is the first of some candidates, as in `3 or 4` and `3, 4`. The `2.` that numbers the
    /// next move of a list is none.
    fn offers_another_digit(mut self) -> bool {
        self.skip(b" ,/*`$");
        let is_alternative = self.eat(b"or ");
        self.skip(b"*`$");
        self.digit().is_some() && (is_alternative || !matches!(self.rest, [b'.' | b')' | b':', b' ', ..]))
    }
}
