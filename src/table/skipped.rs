//! The lines that are part of no row, and why.

use crate::text::excerpt;

/// How many lines of each kind a summary names.
pub(crate) const NAMED: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Skip {
    Header,
    Title,
    Footer,
    Comment,
    Empty,
    /// Rules, labels, brackets and whatever else stands around grids.
    Decoration,
    /// A full grid that fills the puzzle before it, where the rows have no column for labels.
    Label,
    /// A whole file of a folder or an archive. Its lines are not counted.
    File,
}

impl Skip {
    pub const ALL: [Skip; 8] = [
        Skip::Header,
        Skip::Title,
        Skip::Footer,
        Skip::Comment,
        Skip::Empty,
        Skip::Decoration,
        Skip::Label,
        Skip::File,
    ];

    pub fn name(self) -> &'static str {
        ["header", "title", "footer", "comment", "empty", "decoration", "label", "file"][self as usize]
    }
}

/// The skipped lines of one batch.
#[derive(Clone, Debug, Default)]
pub(crate) struct Skipped {
    pub counts: [u64; Skip::ALL.len()],
    /// The first few of each kind: the line, and what it says or why the file was passed over.
    pub named: Vec<(Skip, u64, String)>,
}

impl Skipped {
    /// Adds `count` lines, of which the first is `line`, and starts with `text`.
    #[inline]
    pub fn add(&mut self, kind: Skip, line: u64, count: u64, text: &[u8]) {
        if self.counts[kind as usize] < NAMED as u64 && count > 0 {
            self.named.push((kind, line, excerpt(text)));
        }
        self.counts[kind as usize] += count;
    }

    pub fn file(reason: &str) -> Skipped {
        let mut skipped = Skipped { named: vec![(Skip::File, 1, reason.to_owned())], ..Skipped::default() };
        skipped.counts[Skip::File as usize] = 1;
        skipped
    }
}
