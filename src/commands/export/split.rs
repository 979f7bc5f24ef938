//! The splits of an export.

use std::{borrow::Cow, cmp::Ordering};

use crate::{pipeline::Counter, text::excerpt};

const MAX_NAME_BYTES: usize = 64;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Split(Cow<'static, str>);

impl Split {
    pub const TRAIN: Split = Split(Cow::Borrowed("train"));
    pub const VALIDATION: Split = Split(Cow::Borrowed("validation"));
    pub const TEST: Split = Split(Cow::Borrowed("test"));
    pub const USUAL: [Split; 3] = [Split::TRAIN, Split::VALIDATION, Split::TEST];

    /// The split that an input names. The name becomes that of files, and must suit `datasets` too.
    pub fn named(name: &[u8]) -> Result<Split, String> {
        let name = name.trim_ascii();
        if let Some(usual) = Split::USUAL.into_iter().find(|split| name.eq_ignore_ascii_case(split.name().as_bytes())) {
            return Ok(usual);
        }
        let is_plain = name.iter().all(|byte| byte.is_ascii_alphanumeric() || b"_-".contains(byte));
        if !is_plain || !(1..=MAX_NAME_BYTES).contains(&name.len()) {
            return Err(format!("{} cannot name a split, which takes letters, digits and _", excerpt(name)));
        }
        Ok(Split(String::from_utf8_lossy(name).to_lowercase().replace('-', "_").into()))
    }

    pub fn name(&self) -> &str {
        &self.0
    }

    /// Every other split is held out.
    pub fn is_for_training(&self) -> bool {
        self.0.starts_with("train")
    }

    /// The count of its puzzles, without their copies. All the unusual splits share one.
    pub fn counter(&self) -> Counter {
        Counter(if let Cow::Borrowed(usual) = self.0 { usual } else { "in_other_splits" })
    }
}

/// The usual splits come first.
impl Ord for Split {
    fn cmp(&self, other: &Split) -> Ordering {
        let place = |split: &Split| Split::USUAL.iter().position(|usual| usual == split).unwrap_or(usize::MAX);
        place(self).cmp(&place(other)).then_with(|| self.0.cmp(&other.0))
    }
}

impl PartialOrd for Split {
    fn partial_cmp(&self, other: &Split) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// What has been written to a split.
pub(super) struct Written {
    pub split: Split,
    pub puzzles: u64,
    /// One, and as many as a puzzle has copies.
    pub rows_each: u64,
}

impl Written {
    pub fn rows(&self) -> u64 {
        self.puzzles * self.rows_each
    }
}
