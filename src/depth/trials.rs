//! The levels above 1.

use super::probes::Probes;
use crate::{error::Result, workers::Workers};

/// Applies a level, trying only the suspects. False if that finds a contradiction.
///
/// The lower levels need not be applied first: whatever they would remove, a trial removes too.
pub(super) fn apply_level(
    level: u8,
    probes: &mut Probes<'_>,
    is_suspect: &[bool],
    workers: &Workers<'_>,
) -> Result<bool> {
    let mut is_consistent = probes.settle();
    let everyone = vec![true; is_suspect.len()];
    let mut has_changed = level > 1;
    while has_changed && is_consistent {
        has_changed = false;
        let mut is_untried = is_suspect.to_vec();
        let mut queue = by_promise(probes, &is_untried);
        while let Some(candidate) = queue.pop() {
            workers.check()?;
            is_untried[candidate] = false;
            let mut trial = probes.clone();
            trial.assume(candidate);
            if !apply_level(level - 1, &mut trial, &everyone, workers)? {
                probes.refute(candidate);
                (has_changed, is_consistent) = (true, probes.settle());
                queue = by_promise(probes, &is_untried);
            }
        }
    }
    Ok(is_consistent)
}

/// The untried candidates, with the most promising last. The order changes no depth, only how soon it is known.
fn by_promise(probes: &Probes<'_>, is_untried: &[bool]) -> Vec<usize> {
    let mut queue: Vec<_> = probes.live().filter(|&each| is_untried[each] && !probes.is_certain(each)).collect();
    // Removing one that many others imply removes those too.
    queue.sort_by_cached_key(|&each| probes.implied_by(each));
    queue
}
