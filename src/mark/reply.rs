//! The answer in a model's reply.

use std::{cmp::Reverse, ops::Range};

use memchr::{memchr_iter, memmem};

use crate::{
    ParseError,
    grid::{Finder, Notation},
};

/// What is left of a tag. It is a line of prose, so that no grid can span it.
const TAG: &[u8] = b"\nsome tag\n";

const BOXED: &[u8] = b"\\boxed{";

/// Why a reply has no answer.
#[derive(Debug, thiserror::Error)]
pub(crate) enum NoAnswer {
    #[error("the prediction is empty")]
    Empty,
    #[error("the reply holds no full grid")]
    NoGrid,
    #[error(transparent)]
    Damaged(ParseError),
}

pub(crate) struct ReplyReader {
    notation: Notation,
    finder: Finder,
    boxed: memmem::FinderRev<'static>,
    /// The reply without its thoughts.
    spoken: Vec<u8>,
}

impl ReplyReader {
    pub fn new(notation: Notation) -> ReplyReader {
        ReplyReader {
            notation,
            finder: Finder::new(notation),
            boxed: memmem::FinderRev::new(BOXED),
            spoken: Vec::new(),
        }
    }

    /// Reads a reply that is a grid, blanks and all, or else its last full grid. On failure the cells are nonsense.
    pub fn read(&mut self, reply: &[u8], cells: &mut [u8]) -> Result<(), NoAnswer> {
        let reply = reply.trim_ascii();
        let is_prose = |&byte: &u8| byte.is_ascii_alphabetic() && self.notation.cell_value(byte).is_none();
        let fault = match self.notation.blank.is_none() && reply.iter().any(is_prose) {
            true => NoAnswer::NoGrid,
            false => match self.notation.read(reply, cells) {
                Ok(()) => return Ok(()),
                Err(ParseError::Empty) => NoAnswer::Empty,
                Err(error) => NoAnswer::Damaged(error),
            },
        };
        let tagged = self.drop_thoughts(reply);
        let mut places = [tagged, self.last_boxed()];
        places.sort_by_key(|place| Reverse(place.as_ref().map(|place| place.start)));
        for place in places.into_iter().chain([Some(0..self.spoken.len())]).flatten() {
            if let Some(found) = self.finder.last_full(&self.spoken[place]) {
                cells.copy_from_slice(found.cells);
                return Ok(());
            }
        }
        Err(fault)
    }

    /// Fills `spoken`, and returns the inside of its last answer tag.
    ///
    /// A block that is never closed was cut off, and one that is never opened began in the prompt.
    fn drop_thoughts(&mut self, reply: &[u8]) -> Option<Range<usize>> {
        self.spoken.clear();
        let (mut depth, mut copied) = (0usize, 0);
        let (mut opened, mut closed) = (None, None);
        for (tag, span) in memchr_iter(b'<', reply).filter_map(|at| Tag::at(reply, at)) {
            if depth == 0 {
                self.spoken.extend_from_slice(&reply[copied..span.start]);
            }
            copied = span.end;
            let before = self.spoken.len();
            match (tag, depth) {
                (Tag::Think, _) => depth += 1,
                (Tag::EndThink, 0) => {
                    self.spoken.clear();
                    (opened, closed) = (None, None);
                }
                (Tag::EndThink, _) => depth -= 1,
                (_, 1..) => continue,
                (Tag::Answer, _) => opened = Some(before),
                (Tag::EndAnswer, _) => closed = opened.take().map(|start| start..before).or(closed),
            }
            self.spoken.extend_from_slice(TAG);
        }
        if depth == 0 {
            self.spoken.extend_from_slice(&reply[copied..]);
        }
        // Sampling often stops at the closing tag, and leaves it out.
        opened.map(|start| start..self.spoken.len()).or(closed)
    }

    fn last_boxed(&self) -> Option<Range<usize>> {
        let start = self.boxed.rfind(&self.spoken)? + BOXED.len();
        let mut depth = 1isize;
        let length = self.spoken[start..].iter().position(|&byte| {
            depth += isize::from(byte == b'{') - isize::from(byte == b'}');
            depth == 0
        });
        Some(start..length.map_or(self.spoken.len(), |length| start + length))
    }
}

#[derive(Clone, Copy)]
enum Tag {
    Think,
    EndThink,
    Answer,
    EndAnswer,
}

impl Tag {
    /// The tag that starts here, in any case, and its bytes.
    fn at(text: &[u8], start: usize) -> Option<(Tag, Range<usize>)> {
        let is_end = text.get(start + 1) == Some(&b'/');
        let rest = &text[start + 1 + usize::from(is_end)..];
        let name = &rest[..rest.iter().position(|&byte| !byte.is_ascii_alphabetic() && byte != b'_')?];
        let is_one_of = |names: [&str; 2]| names.iter().any(|each| name.eq_ignore_ascii_case(each.as_bytes()));
        let tags = match rest[name.len()] {
            b'>' if is_one_of(["think", "thinking"]) => [Tag::Think, Tag::EndThink],
            b'>' if is_one_of(["answer", "final_answer"]) => [Tag::Answer, Tag::EndAnswer],
            _ => return None,
        };
        Some((tags[usize::from(is_end)], start..start + usize::from(is_end) + name.len() + 2))
    }
}
