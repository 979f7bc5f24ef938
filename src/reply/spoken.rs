//! A reply without its thoughts, and the places in it that are marked as answers.

use std::{ops::Range, sync::LazyLock};

use memchr::memmem;

use super::tags::{Tag, find_tags};

/// What is left of a tag between two pieces of text. It is a line of prose, so that no grid can span it.
const SEAM: &[u8] = b"\nsome tag\n";

pub(super) const BOXED: &[u8] = b"\\boxed{";

/// What a model said, as against what it thought. Keep it between replies, since it reuses its memory.
#[derive(Default)]
pub(crate) struct Spoken {
    text: Vec<u8>,
    /// The insides of the answer tags that hold anything.
    tagged: Vec<Range<usize>>,
    tags: Vec<(Tag, Range<usize>)>,
}

/// An answer tag that has not been closed yet.
#[derive(Clone, Copy)]
struct Opening {
    at: usize,
    is_mention: bool,
}

impl Spoken {
    /// A thought that is never closed was cut off, and one that is never opened began in the prompt. But a tag in
    /// mid-sentence is only a word, unless it is closed: a thought's on the same line, and an answer's anywhere.
    pub fn read(&mut self, reply: &[u8]) {
        let reply = reply.trim_ascii();
        self.text.clear();
        self.tagged.clear();
        find_tags(reply, &mut self.tags);
        let (mut copied, mut thought, mut mentioned_thought) = (0, None, None);
        let mut opening: Option<Opening> = None;
        for index in 0..self.tags.len() {
            let (tag, span) = self.tags[index].clone();
            if span.start < copied {
                continue;
            }
            let before = &reply[copied..span.start];
            copied = span.end;
            if let Some(kind) = thought {
                if tag == Tag::EndOfThought(kind) {
                    thought = None;
                }
                continue;
            }
            self.push(before);
            let (at, is_mention) = (self.text.len(), is_mid_sentence(before, &reply[copied..]));
            match tag {
                Tag::Thought(_) if is_mention => mentioned_thought = Some(at),
                Tag::Thought(kind) => (thought, mentioned_thought) = (Some(kind), None),
                Tag::EndOfThought(_) => {
                    let start = mentioned_thought.take().filter(|_| !before.contains(&b'\n')).unwrap_or(0);
                    self.text.truncate(start);
                    self.tagged.truncate(self.tagged.partition_point(|inside| inside.end <= start));
                    opening.take_if(|opening| opening.at > start || start == 0);
                }
                Tag::Answer => self.close_unfinished(opening.replace(Opening { at, is_mention })),
                Tag::EndOfAnswer => self.close(opening.take()),
                Tag::Token => {}
            }
        }
        if thought.is_none() {
            self.push(&reply[copied..]);
        }
        self.close_unfinished(opening);
    }

    fn push(&mut self, piece: &[u8]) {
        let piece = piece.trim_ascii();
        if !piece.is_empty() && !self.text.is_empty() {
            self.text.extend_from_slice(SEAM);
        }
        self.text.extend_from_slice(piece);
    }

    fn close(&mut self, opening: Option<Opening>) {
        let Some(Opening { at, .. }) = opening.filter(|opening| opening.at < self.text.len()) else { return };
        let start = if at == 0 { 0 } else { at + SEAM.len() };
        if !only_joins_names(&self.text[start..]) {
            self.tagged.push(start..self.text.len());
        }
    }

    /// Sampling often stops at the closing tag and leaves it out, and models forget its slash.
    fn close_unfinished(&mut self, opening: Option<Opening>) {
        self.close(opening.filter(|opening| !opening.is_mention));
    }

    pub fn text(&self) -> &[u8] {
        &self.text
    }

    /// The inside of each answer tag that holds anything.
    pub fn tagged(&self) -> impl DoubleEndedIterator<Item = &[u8]> {
        self.tagged.iter().map(|inside| &self.text[inside.clone()])
    }

    /// The inside of the last answer tag or box that holds anything. A box inside a tag is a part of it.
    pub fn answer(&self) -> Option<&[u8]> {
        let tagged = self.tagged.last().cloned();
        let boxed = self.last_box(tagged.as_ref().map_or(0, |inside| inside.end));
        Some(&self.text[boxed.or(tagged)?])
    }

    fn last_box(&self, from: usize) -> Option<Range<usize>> {
        static FINDER: LazyLock<memmem::Finder<'_>> = LazyLock::new(|| memmem::Finder::new(BOXED));
        let starts = FINDER.find_iter(&self.text[from..]).map(|at| from + at + BOXED.len());
        let start = starts.filter(|&start| !matches!(self.text[start..].trim_ascii_start(), [] | [b'}', ..])).last()?;
        let mut depth = 1isize;
        let length = self.text[start..].iter().position(|&byte| {
            depth += isize::from(byte == b'{') - isize::from(byte == b'}');
            depth == 0
        });
        Some(start..length.map_or(self.text.len(), |length| start + length))
    }
}

/// Models repeat what prompts say: "between `<answer>` and `</answer>`".
fn only_joins_names(inside: &[u8]) -> bool {
    inside.iter().filter(|byte| !b" `\"'*".contains(byte)).eq(b"and")
}

/// Whether a tag stands as a word would: after another or an opening quote, and before another or some punctuation.
fn is_mid_sentence(before: &[u8], after: &[u8]) -> bool {
    const OPENERS: [&str; 7] = ["`", "\"", "'", "(", "“", "‘", " **"];
    const CLOSERS: [&str; 14] = ["`", "\"", "'", ")", "”", "’", "**", ".", ",", ":", ";", "!", "?", "-"];
    let follows_word = matches!(before, [.., b'a'..=b'z' | b'A'..=b'Z' | b',', b' '])
        || OPENERS.iter().any(|opener| before.ends_with(opener.as_bytes()));
    let goes_on = || match after {
        [] => true,
        [b' ', next, ..] => !next.is_ascii_digit(),
        _ => CLOSERS.iter().any(|closer| after.starts_with(closer.as_bytes())),
    };
    follows_word && goes_on()
}
