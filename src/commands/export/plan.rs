//! Which split each row goes to.
//!
//! A row comes from a *pool*: the split that its input gives it, or else training. Any split that the inputs lack is
//! carved out of the training pools, taken as one. By default a row's own draw decides that, so twins are never parted,
//! even by separate exports. Counts and groups take a [`Census`] of all the rows first.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use super::{
    Export,
    clusters::{Cluster, Tie, clusters, take},
    sizes::Sizes,
    split::{Split, Written},
};
use crate::{
    error::{Error, Result},
    pipeline::{Counter, Summary},
    text::{plural, thousands},
};

const DEFAULT_TEST_SHARE: f64 = 0.1;

/// Each has open files.
const MAX_SPLITS: usize = 32;

/// In the order in which they take their rows, so that a validation split leaves the test split as it was.
const CARVED: [&Split; 2] = [&Split::TEST, &Split::VALIDATION];

const EMPTY_SPLITS: Counter = Counter("empty_splits");

/// The pools that there are, and the rows of those whose ties matter.
#[derive(Default)]
pub(super) struct Census {
    pools: BTreeMap<Split, HashMap<Tie, u64>>,
}

impl Census {
    pub fn add(&mut self, pool: &Split, tie: Option<Tie>) -> Result<()> {
        if !self.pools.contains_key(pool) {
            if self.pools.len() == MAX_SPLITS {
                let cause = format!("the column split has more than {MAX_SPLITS} values; pool them to split anew");
                return Err(Error::usage(cause).see("pool"));
            }
            self.pools.insert(pool.clone(), HashMap::new());
        }
        if let Some((rows, tie)) = self.pools.get_mut(pool).zip(tie) {
            *rows.entry(tie).or_default() += 1;
        }
        Ok(())
    }

    /// The rows of the training pools. Those that will be dropped for their ties to held-out rows count for nothing.
    fn take_training(&mut self) -> HashMap<Tie, u64> {
        let mut rows = self.pools.remove(&Split::TRAIN).unwrap_or_default();
        for (_, more) in self.pools.iter_mut().filter(|(pool, _)| pool.is_for_training()) {
            for (tie, count) in more.drain() {
                *rows.entry(tie).or_default() += count;
            }
        }
        let held_out = self.pools.values().flat_map(HashMap::keys);
        let draws: HashSet<u64> = held_out.flat_map(|tie| [Some(tie.twins), tie.group]).flatten().collect();
        let is_dropped =
            |tie: &Tie| draws.contains(&tie.twins) || tie.group.is_some_and(|group| draws.contains(&group));
        let dropped: Vec<_> = rows.extract_if(|tie, _| is_dropped(tie)).collect();
        for (tie, _) in dropped {
            rows.entry(Tie { group: None, ..tie }).or_default();
        }
        rows
    }
}

pub(super) struct Plan {
    /// All that get files.
    pub splits: Vec<Split>,
    sizes: Sizes,
    /// The held-out splits that the inputs have.
    given: BTreeSet<Split>,
    /// For the pools whose rows were counted, the split of each draw of twins, unless they are left out.
    chosen: BTreeMap<Split, HashMap<u64, Option<&'static Split>>>,
}

impl Plan {
    pub fn new(options: &Export, mut census: Census) -> Result<Plan> {
        let mut given: BTreeSet<_> = census.pools.keys().filter(|pool| !pool.is_for_training()).cloned().collect();
        given.extend(options.test.as_ref().map(|_| Split::TEST));
        let sizes = options.sizes().unwrap_or_else(|| match given.is_empty() {
            true => Sizes::test_share(DEFAULT_TEST_SHARE),
            false => Sizes::none(),
        });
        if let Some(split) = given.iter().find(|split| sizes.share(split) > 0.0) {
            let cause = format!("the {} split is given, and leaves no fraction to choose", split.name());
            return Err(match options.test {
                Some(_) => Error::usage(cause),
                None => Error::usage(format_args!("{cause}; pool the input's splits to make new ones")).see("pool"),
            });
        }
        let mut splits: BTreeSet<_> = census.pools.keys().chain(&given).cloned().collect();
        splits.extend(CARVED.into_iter().filter(|split| sizes.wants(split)).cloned());
        if !splits.iter().any(Split::is_for_training) {
            splits.insert(Split::TRAIN);
        }
        // Loaders look for these files, even if they are empty.
        if given.is_empty() {
            splits.insert(Split::TEST);
        }

        let mut plan = Plan { splits: splits.into_iter().collect(), sizes, given, chosen: BTreeMap::new() };
        let training = clusters(&census.take_training());
        if plan.sizes.are_counts() {
            plan.choose_by_counts(training, &census);
        } else {
            plan.choose_by_shares(training);
        }
        Ok(plan)
    }

    /// The split of a row from this pool with this draw, unless it is left out.
    pub fn split_of(&self, pool: &Split, twins: impl FnOnce() -> u64) -> Option<usize> {
        let chosen = self.chosen.get(if pool.is_for_training() { &Split::TRAIN } else { pool });
        let is_carved = pool.is_for_training() && CARVED.iter().any(|split| self.sizes.wants(split));
        if chosen.is_none() && !is_carved {
            return self.place_of(pool);
        }
        let twins = twins();
        let split = match chosen.and_then(|chosen| chosen.get(&twins)) {
            Some(&split) => split?,
            None => self.by_chance(twins),
        };
        self.place_of(if split.is_for_training() { pool } else { split })
    }

    fn place_of(&self, split: &Split) -> Option<usize> {
        self.splits.iter().position(|own| own == split)
    }

    fn by_chance(&self, draw: u64) -> &'static Split {
        let (test, validation) = (self.sizes.share(&Split::TEST), self.sizes.share(&Split::VALIDATION));
        match (draw >> 11) as f64 / (1_u64 << 53) as f64 {
            chance if chance < test => &Split::TEST,
            chance if chance < test + validation => &Split::VALIDATION,
            _ => &Split::TRAIN,
        }
    }

    fn choose(&mut self, pool: &Split, clusters: Vec<Cluster>, split: Option<&'static Split>) {
        let twins = clusters.into_iter().flat_map(|cluster| cluster.twins);
        self.chosen.entry(pool.clone()).or_default().extend(twins.map(|twins| (twins, split)));
    }

    /// There may be only a few large groups. If none falls in some split, that gets one from the split that has most.
    fn choose_by_shares(&mut self, training: Vec<Cluster>) {
        let drawn = Split::USUAL.iter().filter(|split| self.sizes.wants(split));
        let mut splits: BTreeMap<&Split, Vec<Cluster>> = drawn.map(|split| (split, Vec::new())).collect();
        for cluster in training.into_iter().filter(|cluster| cluster.rows > 0) {
            splits.entry(self.by_chance(cluster.draw)).or_default().push(cluster);
        }
        let empty: Vec<_> = splits.iter().filter(|(_, own)| own.is_empty()).map(|(&split, _)| split).collect();
        for split in empty {
            if let Some(fullest) = splits.values_mut().filter(|own| own.len() > 1).max_by_key(|own| own.len()) {
                let cluster = fullest.remove(0);
                splits.insert(split, vec![cluster]);
            }
        }
        for (split, own) in splits.into_iter().filter(|(_, own)| !own.is_empty()) {
            self.choose(&Split::TRAIN, own, Some(split));
        }
    }

    /// Held-out rows have the lowest draws, as they do by shares, and training has the highest. So an export of other
    /// sizes holds out much the same rows.
    fn choose_by_counts(&mut self, mut training: Vec<Cluster>, census: &Census) {
        for split in CARVED {
            let Some(count) = self.sizes.count(split) else { continue };
            if self.given.contains(split) {
                let own = census.pools.get(split).map(clusters).unwrap_or_default();
                self.keep_only(split, own, count);
            } else {
                self.choose(&Split::TRAIN, take(&mut training, count), Some(split));
            }
        }
        training.reverse();
        match self.sizes.count(&Split::TRAIN) {
            Some(count) => self.keep_only(&Split::TRAIN, training, count),
            None => self.choose(&Split::TRAIN, training, Some(&Split::TRAIN)),
        }
    }

    fn keep_only(&mut self, pool: &'static Split, mut clusters: Vec<Cluster>, count: u64) {
        self.choose(pool, take(&mut clusters, count), Some(pool));
        self.choose(pool, clusters, None);
    }

    /// Names each split that has not come out as it was asked for. An empty one is a fault: some loaders crash on it.
    pub fn judge(&self, written: &[Written], summary: &mut Summary) {
        summary.faults.push(EMPTY_SPLITS);
        let in_training = written.iter().filter(|each| each.split.is_for_training()).map(|each| each.puzzles).sum();
        for Written { split, puzzles, .. } in written {
            let (name, count) = (split.name(), self.sizes.count(split));
            let puzzles = if *split == Split::TRAIN { &in_training } else { puzzles };
            let is_wanted = self.sizes.wants(split)
                || !Split::USUAL.contains(split)
                || self.given.contains(split) && count != Some(0);
            if is_wanted && *puzzles == 0 {
                summary.add(EMPTY_SPLITS, 1);
                summary.warnings.push(format!("the {name} split is empty: {}", self.why_empty(split, written)));
            } else if let Some(count) = count.filter(|count| count != puzzles) {
                let (has, wanted) = (plural(*puzzles, "puzzle"), thousands(count));
                summary
                    .warnings
                    .push(format!("the {name} split has {has}, which is as near to {wanted} as the input allows"));
            }
        }
    }

    fn why_empty(&self, split: &Split, written: &[Written]) -> String {
        let drawn: u64 = written.iter().filter(|each| !self.given.contains(&each.split)).map(|each| each.puzzles).sum();
        let puzzles = plural(drawn, "puzzle");
        let share = match split.is_for_training() {
            true => 1.0 - CARVED.iter().map(|split| self.sizes.share(split)).sum::<f64>(),
            false => self.sizes.share(split),
        };
        if self.given.contains(split) {
            "none of its rows is fit to export".to_owned()
        } else if drawn == 0 {
            "no row of the input is left to export".to_owned()
        } else if self.chosen.contains_key(&Split::TRAIN) {
            format!("the other splits took all {puzzles}. Twins stay together, and without --no-group so do groups")
        } else if (1.0 - share).powf(drawn as f64) > 0.01 {
            format!("{puzzles} cannot be counted on to fill a fraction; give counts, as in --split test=10")
        } else {
            format!("none of {puzzles} fell in it. Either they were split with this seed before, or most are twins")
        }
    }
}
