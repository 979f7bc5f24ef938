//! The options of an export.

use std::path::PathBuf;

use super::{Layout, Sizes, Template, split::Split};
use crate::{
    commands::{
        keys::Filters,
        twins::{Comparison, Grouping, Same},
    },
    error::{Error, Result},
    files::Input,
    trace::Logic,
};

/// Writes a training set, with a manifest, into the folder that the output's path names. The folder appears whole or
/// not at all. It may be new, empty or an earlier export.
///
/// A row is left out unless it has blanks, exactly one solution, and a label that is right or missing.
/// [`Summary::count_of`](crate::Summary::count_of) gives `unsound` for those rows, and `train`, `validation` and `test`
/// for the others.
#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize, clap::Args)]
#[serde(default)]
#[non_exhaustive]
pub struct Export {
    /// The files to write
    #[arg(long, value_name = "NAME", value_enum, default_value_t)]
    pub layout: Layout,

    /// The chance that a puzzle goes to the test split [default: 0.1, unless the input has its own splits]
    #[arg(long, value_name = "F")]
    pub test_fraction: Option<f64>,

    /// The size of each split, as in train=0.8,validation=0.1,test=0.1 or train=1000,test=200
    #[arg(long, value_name = "NAME=N,..")]
    pub split: Option<Sizes>,

    /// Take the test split from this file, and drop its twins from the rest
    #[arg(long, value_name = "FILE")]
    pub test: Option<Input>,

    /// Mix the splits that the input has, and make new ones
    #[arg(long)]
    pub pool: bool,

    /// What makes two rows twins [default: solution]
    #[arg(long, value_name = "WHAT")]
    pub same: Option<Same>,

    /// The rows that stay together besides twins.
    #[command(flatten)]
    #[serde(flatten)]
    pub grouping: Grouping,

    /// Write the puzzles of each split in a random order
    #[arg(long)]
    pub shuffle: bool,

    /// How many copies, under random symmetries, follow each training puzzle
    #[arg(long, value_name = "K", default_value_t)]
    pub copies: u32,

    /// The seed of the split, of the order and of the copies
    #[arg(long, value_name = "S", default_value_t)]
    pub seed: u64,

    /// A Jinja template for the prompts of --layout chat
    #[arg(long, value_name = "FILE")]
    #[serde(skip_serializing)]
    pub template: Option<PathBuf>,

    /// The same as text, in place of a file.
    #[arg(skip)]
    #[serde(skip_serializing)]
    pub template_text: Option<String>,

    /// What is inferred between guesses in the template's trace
    #[arg(long, value_name = "NAME", value_enum, default_value_t, requires = "template")]
    #[serde(skip_serializing)]
    pub logic: Logic,

    /// The rows to take. A test file is not filtered.
    #[command(flatten)]
    #[serde(flatten)]
    pub filters: Filters,
}

impl Export {
    /// # Errors
    /// If an option is out of range, or two contradict each other.
    pub fn validate(&self) -> Result<(), Error> {
        if let Some(fraction) = self.test_fraction.filter(|fraction| !(0.0..=1.0).contains(fraction)) {
            return Err(Error::usage(format_args!("the test fraction is {fraction}, not from 0 to 1")));
        }
        if self.test_fraction.is_some() && self.split.is_some() {
            return Err(Error::usage("the sizes of the splits include that of the test split").see("test_fraction"));
        }
        match (&self.template, &self.template_text) {
            (None, None) => Ok(()),
            (Some(_), Some(_)) => Err(Error::usage("a template is a file or a text, not both").see("template")),
            _ if self.layout.has_chats() => Ok(()),
            _ => Err(Error::usage("only chats have a template").see("layout chat")),
        }
    }

    pub(super) fn read_template(&self) -> Result<Template> {
        let template = match (&self.template, &self.template_text) {
            (Some(path), _) => Template::read(path)?,
            (None, Some(text)) => Template::new(text)?,
            (None, None) => return Ok(Template::default()),
        };
        Ok(template.logic(self.logic))
    }

    /// Those that the user has given.
    pub(super) fn sizes(&self) -> Option<Sizes> {
        self.split.clone().or(self.test_fraction.map(Sizes::test_share))
    }

    pub(super) fn has_counts(&self) -> bool {
        self.split.as_ref().is_some_and(Sizes::are_counts)
    }

    pub(super) fn copies_in(&self, split: &Split) -> u64 {
        if split.is_for_training() { self.copies.into() } else { 0 }
    }

    pub(super) fn comparison(&self) -> Comparison {
        Comparison(self.same)
    }
}
