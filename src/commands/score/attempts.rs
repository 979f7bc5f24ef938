//! pass@k, for puzzles with several predictions.

use std::collections::BTreeMap;

/// The number of puzzles for each number of predictions and of valid ones among them.
#[derive(Clone, Debug, Default)]
pub(super) struct Attempts(BTreeMap<(u64, u64), u64>);

impl Attempts {
    pub fn add_puzzle(&mut self, predictions: u64, valid: u64) {
        *self.0.entry((predictions, valid)).or_default() += 1;
    }

    pub fn absorb(&mut self, more: &Attempts) {
        more.0.iter().for_each(|(&kind, puzzles)| *self.0.entry(kind).or_default() += puzzles);
    }

    /// The values of k that are worth a column.
    pub fn usual_ks(&self) -> Vec<u64> {
        let most = self.0.last_key_value().map_or(1, |(kind, _)| kind.0);
        let is_usual = |&k: &u64| k <= 5 || k.is_power_of_two() || 10u64.pow(k.ilog10()) == k || k == most;
        (1..=most).filter(is_usual).collect()
    }

    pub fn pass_at(&self, k: u64) -> f64 {
        let chance = |&(all, valid): &(u64, u64)| {
            let miss = |drawn: u64| (all - valid).saturating_sub(drawn) as f64 / (all - drawn) as f64;
            1.0 - (0..k.min(all)).map(miss).product::<f64>()
        };
        let passed: f64 = self.0.iter().map(|(kind, &puzzles)| chance(kind) * puzzles as f64).sum();
        passed / self.0.values().sum::<u64>() as f64
    }
}
