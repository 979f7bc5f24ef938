//! Means and pass@k, for puzzles that may have several predictions. Each puzzle counts once.

use std::collections::BTreeMap;

use crate::mark::Marks;

/// The marks of some puzzles.
#[derive(Clone, Debug, Default)]
pub(super) struct Attempts {
    /// The sum for each number of predictions that a puzzle has. Dividing only at the end keeps the sums exact.
    marks: BTreeMap<u64, Marks>,
    /// The number of puzzles for each number of predictions and of valid ones among them.
    puzzles: BTreeMap<(u64, u64), u64>,
    unanswered: u64,
}

impl Attempts {
    /// Adds the sum of the marks of one puzzle's predictions.
    pub fn add_puzzle(&mut self, marks: Marks) {
        *self.marks.entry(marks.scored()).or_default() += marks;
        *self.puzzles.entry((marks.scored(), marks.valid_count())).or_default() += 1;
    }

    /// Adds a puzzle with no prediction. It fails at every k, so it sets no bound on k.
    pub fn add_unanswered(&mut self, marks: Marks) {
        *self.marks.entry(1).or_default() += marks;
        self.unanswered += 1;
    }

    pub fn absorb(&mut self, more: &Attempts) {
        for (&predictions, &marks) in &more.marks {
            *self.marks.entry(predictions).or_default() += marks;
        }
        for (&kind, puzzles) in &more.puzzles {
            *self.puzzles.entry(kind).or_default() += puzzles;
        }
        self.unanswered += more.unanswered;
    }

    pub fn marks(&self) -> Marks {
        self.marks.iter().map(|(&predictions, marks)| marks.shared_by(predictions)).sum()
    }

    fn fewest(&self) -> Option<u64> {
        self.puzzles.keys().next().map(|&(predictions, _)| predictions)
    }

    /// The values of k that are worth a column. There are none unless some puzzle has several predictions.
    pub fn usual_ks(&self) -> Vec<u64> {
        let has_several = self.puzzles.keys().any(|&(predictions, _)| predictions > 1);
        let fewest = self.fewest().filter(|_| has_several).unwrap_or(0);
        let is_usual = |&k: &u64| k <= 5 || k.is_power_of_two() || 10u64.pow(k.ilog10()) == k || k == fewest;
        (1..=fewest).filter(is_usual).collect()
    }

    pub fn pass_at(&self, k: u64) -> f64 {
        if self.fewest().is_some_and(|fewest| fewest < k) {
            return f64::NAN;
        }
        let chance = |&(all, valid): &(u64, u64)| {
            let miss = |drawn: u64| (all - valid).saturating_sub(drawn) as f64 / (all - drawn) as f64;
            1.0 - (0..k).map(miss).product::<f64>()
        };
        let passed = self.puzzles.iter().fold(0.0, |sum, (kind, &puzzles)| sum + chance(kind) * puzzles as f64);
        passed / (self.puzzles.values().sum::<u64>() + self.unanswered) as f64
    }
}
