//! Which split a row goes to.

use xxhash_rust::xxh3::xxh3_64;

use super::Export;
use crate::{Error, Shape, commands::Same, error::Result, pipeline::Counter, text::plural};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Split {
    Train,
    Validation,
    Test,
}

impl Split {
    pub fn name(self) -> &'static str {
        ["train", "validation", "test"][self as usize]
    }

    /// The count of its puzzles, without their copies.
    pub fn counter(self) -> Counter {
        Counter(self.name())
    }
}

impl Export {
    pub(super) fn check_fractions(&self) -> Result<()> {
        for split in [Split::Test, Split::Validation] {
            let (name, fraction) = (split.name(), self.fraction_of(split));
            if !(0.0..=1.0).contains(&fraction) {
                return Err(Error::usage(format_args!("the {name} fraction is {fraction}, not from 0 to 1")));
            }
        }
        match self.test {
            Some(_) if self.test_fraction > 0.0 => {
                Err(Error::usage("a given test set leaves no test fraction to choose"))
            }
            _ if self.fraction_of(Split::Train) < -1e-9 => Err(Error::usage("the fractions add up to more than 1")),
            _ => Ok(()),
        }
    }

    pub(super) fn splits(&self) -> &'static [Split] {
        match self.validation_fraction > 0.0 {
            true => &[Split::Train, Split::Validation, Split::Test],
            false => &[Split::Train, Split::Test],
        }
    }

    fn fraction_of(&self, split: Split) -> f64 {
        match split {
            Split::Train => 1.0 - self.test_fraction - self.validation_fraction,
            Split::Validation => self.validation_fraction,
            Split::Test => self.test_fraction,
        }
    }

    /// It depends on nothing but the class and the seed, so twins are never parted, even in separate exports.
    pub(super) fn split_of(&self, shape: Shape, puzzle: &[u8], solution: Option<&[u8]>) -> Split {
        let held_out = self.test_fraction + self.validation_fraction;
        if held_out == 0.0 {
            return Split::Train;
        }
        let key = &mut [0; 8 + Shape::MAX_CELLS][..8 + puzzle.len()];
        key[..8].copy_from_slice(&self.seed.to_le_bytes());
        self.same.form(shape, puzzle, solution, &mut key[8..]);
        match (xxh3_64(key) >> 11) as f64 / (1u64 << 53) as f64 {
            draw if draw < self.test_fraction => Split::Test,
            draw if draw < held_out => Split::Validation,
            _ => Split::Train,
        }
    }

    pub(super) fn copies_in(&self, split: Split) -> u64 {
        if split == Split::Train { self.copies.into() } else { 0 }
    }

    /// A warning for each empty split, with its cause. Some loaders crash on one.
    pub(super) fn empty_splits(&self, sizes: &[Size]) -> Vec<String> {
        let is_given = |split: Split| split == Split::Test && self.test.is_some();
        let drawn: u64 = sizes.iter().filter(|size| !is_given(size.split)).map(|size| size.groups).sum();
        let warning = |split: Split| {
            let (fraction, puzzles) = (self.fraction_of(split), plural(drawn, "puzzle"));
            let cause = match fraction {
                _ if is_given(split) => "no row of the given test set is fit to export".to_owned(),
                ..=1e-9 => "its fraction is 0".to_owned(),
                _ if drawn == 0 => "no row of the input is left to export".to_owned(),
                _ if (1.0 - fraction).powf(drawn as f64) > 0.01 => format!("{puzzles} cannot be counted on to fill it"),
                _ => {
                    let few = if self.same == Same::Text { "repeats" } else { "few classes" };
                    format!(
                        "none of {puzzles} fell in it. Either they were split with this seed before, so choose another, or they are {few}"
                    )
                }
            };
            format!("the {} split is empty: {cause}", split.name())
        };
        sizes.iter().filter(|size| size.groups == 0).map(|size| warning(size.split)).collect()
    }
}

/// The size of a split. A group is a puzzle with its copies.
#[derive(Clone, Copy)]
pub(super) struct Size {
    pub split: Split,
    pub groups: u64,
    pub group_rows: u64,
}

impl Size {
    pub fn rows(self) -> u64 {
        self.groups * self.group_rows
    }
}
