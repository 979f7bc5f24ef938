//! Setting a report against an earlier one.

use super::{CorpusReport, Measurement, Report};

impl Report {
    /// Sets each result's [`change`](Measurement::change) from the same contestant's speed on the same puzzles in
    /// `earlier`, where both finished them. What makes the comparison unsound is added to the warnings.
    pub fn compare_with(&mut self, earlier: &Report) {
        let differences = [
            (self.machine != earlier.machine, "on a different machine"),
            (
                self.first != earlier.first,
                if earlier.first { "without proving uniqueness" } else { "with uniqueness proven" },
            ),
            (self.shuffle != earlier.shuffle, "with the puzzles shuffled differently"),
        ];
        for (_, how) in differences.iter().filter(|(differs, _)| *differs) {
            self.warnings.push(format!("the earlier report was made {how}"));
        }

        for CorpusReport { name, puzzles, fingerprint, results, .. } in &mut self.corpora {
            let same_puzzles = earlier.corpora.iter().filter(|corpus| corpus.fingerprint == *fingerprint);
            let before: Vec<_> = same_puzzles.flat_map(|corpus| &corpus.results).collect();
            for result in results.iter_mut() {
                result.change = before.iter().find_map(|before| change(before, result, *puzzles));
            }
            if before.is_empty() {
                self.warnings.push(format!("{name}: the earlier report did not time these puzzles"));
            } else if results.iter().all(|result| result.change.is_none()) {
                self.warnings.push(format!("{name}: no contestant finished in both this report and the earlier one"));
            }
        }
    }
}

fn change(before: &Measurement, now: &Measurement, puzzles: usize) -> Option<f64> {
    let is_same_work = (&before.contestant, before.timing, before.threads)
        == (&now.contestant, now.timing, now.threads)
        && (before.finished, now.finished, before.undecided) == (puzzles, puzzles, now.undecided);
    is_same_work.then_some(before.best_ns? / now.best_ns? - 1.0)
}
