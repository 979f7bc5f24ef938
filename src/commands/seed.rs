//! Seeds for the runs that were given none.

use super::run::Run;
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

/// It has 53 bits, so that every reader of JSON keeps it exactly.
fn fresh_seed() -> Result<u64> {
    let failed = |error| Error::usage(format_args!("cannot choose a seed: {error}")).see("seed");
    Ok(getrandom::u64().map_err(failed)? >> 11)
}
