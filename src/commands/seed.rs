//! Seeds for the runs that were given none.

use super::{Command, run::Run};
use crate::error::{Error, Result};

impl Run<'_> {
    /// The user's seed, or else a fresh one, which the command must report.
    pub(crate) fn seed_or_fresh(&self, seed: Option<u64>) -> Result<u64> {
        match seed {
            Some(seed) => Ok(seed),
            None if self.resume => Err(Error::usage("resuming needs a seed").see("seed")),
            None => fresh_seed(),
        }
    }
}

impl Command {
    /// The seed of a command that draws rows or copies at random, for a caller that wants to report it first.
    #[cfg(feature = "cli")]
    pub(crate) fn seed_mut(&mut self) -> Option<&mut Option<u64>> {
        match self {
            Command::Augment(options) => Some(&mut options.seed),
            Command::Sample(options) if options.is_random() => Some(&mut options.seed),
            _ => None,
        }
    }
}

/// It has 53 bits, so that every reader of JSON keeps it exactly.
fn fresh_seed() -> Result<u64> {
    let failed = |error| Error::usage(format_args!("cannot choose a seed: {error}")).see("seed");
    Ok(getrandom::u64().map_err(failed)? >> 11)
}
