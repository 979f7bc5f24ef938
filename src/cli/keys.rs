//! The flags of the commands that take keys.

use crate::{commands::Filter, rate::Scale};

pub(super) const KEYS_HELP: &str = "\
A KEY is a column (a.b if nested), or else one that is computed: clues, blanks, status, rating,
technique or effort. computed.rating reaches one that a column hides. KEY:2.6,4.5 cuts a key into
bins, each of which includes its lower edge.";

#[derive(clap::Args)]
pub(super) struct Filters {
    /// Only the rows with KEY=VALUE or KEY=A..B, ends included; if repeated, all must hold
    #[arg(long = "where", value_name = "KEY=A..B")]
    pub filters: Vec<Filter>,

    /// Compute ratings above 7.4 too, which may take seconds for a puzzle
    #[arg(long)]
    full: bool,
}

impl Filters {
    pub fn scale(&self) -> Scale {
        if self.full { Scale::Full } else { Scale::Basic }
    }
}
