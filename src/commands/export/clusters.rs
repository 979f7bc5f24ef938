//! The sets of rows that must not be parted, and choosing among them to reach a count.

use std::collections::{BTreeMap, HashMap};

use xxhash_rust::xxh3::xxh3_64;

/// What ties a row to others: the [draw](crate::commands::twins::Comparison::draw) of its twins, and that of its group.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Tie {
    pub twins: u64,
    pub group: Option<u64>,
}

/// Rows that are tied to each other, directly or through other rows.
pub(super) struct Cluster {
    /// Its own random number.
    pub draw: u64,
    pub rows: u64,
    pub twins: Vec<u64>,
}

/// The clusters of some rows, which are counted by their ties, in the order of their draws.
pub(super) fn clusters(rows: &HashMap<Tie, u64>) -> Vec<Cluster> {
    let (mut group_of_twins, mut groups) = (HashMap::new(), Merged::default());
    for tie in rows.keys() {
        if let Some(group) = tie.group {
            groups.merge(group, *group_of_twins.entry(tie.twins).or_insert(group));
        }
    }
    let mut clusters = BTreeMap::new();
    for (tie, count) in rows {
        // The least of several draws is not uniform until it is hashed again.
        let of_group = |&group: &u64| xxh3_64(&groups.least(group).to_le_bytes());
        let draw = group_of_twins.get(&tie.twins).map_or(tie.twins, of_group);
        let cluster = clusters.entry(draw).or_insert(Cluster { draw, rows: 0, twins: Vec::with_capacity(1) });
        cluster.rows += count;
        cluster.twins.push(tie.twins);
    }
    clusters.into_values().collect()
}

/// Disjoint sets of numbers. Each that is not the least of its set points to a smaller one.
#[derive(Default)]
struct Merged(HashMap<u64, u64>);

impl Merged {
    fn least(&mut self, mut member: u64) -> u64 {
        while let Some(&parent) = self.0.get(&member) {
            // Halving the path keeps the next one short.
            let next = self.0.get(&parent).copied().unwrap_or(parent);
            self.0.insert(member, next);
            member = next;
        }
        member
    }

    fn merge(&mut self, one: u64, other: u64) {
        let (one, other) = (self.least(one), self.least(other));
        if one != other {
            self.0.insert(one.max(other), one.min(other));
        }
    }
}

/// Takes out the clusters that come nearest to this number of rows. It takes the first that fit, and then gives back
/// ever more of the last of those, for as long as another choice might come nearer.
pub(super) fn take(clusters: &mut Vec<Cluster>, wanted: u64) -> Vec<Cluster> {
    let sizes: Vec<usize> = clusters.iter().map(|cluster| cluster.rows as usize).collect();
    let wanted = wanted.min(sizes.iter().sum::<usize>() as u64) as usize;
    let (mut is_taken, mut first_fits, mut missing) = (vec![false; sizes.len()], Vec::new(), wanted);
    for (place, &size) in sizes.iter().enumerate() {
        if (1..=missing).contains(&size) {
            is_taken[place] = true;
            first_fits.push(place);
            missing -= size;
        }
    }
    let mut given_back = 1;
    while missing > 0 {
        for place in first_fits.drain(first_fits.len().saturating_sub(given_back)..) {
            is_taken[place] = false;
            missing += sizes[place];
        }
        let free = (0..sizes.len()).filter(|&place| !is_taken[place] && sizes[place] > 0);
        let places = nearest_sum(free, &sizes, missing);
        if first_fits.is_empty() || places.iter().map(|&place| sizes[place]).sum::<usize>() == missing {
            for place in places {
                is_taken[place] = true;
            }
            break;
        }
        given_back *= 2;
    }
    let mut is_taken = is_taken.into_iter();
    clusters.extract_if(.., |_| is_taken.next() == Some(true)).collect()
}

/// Those of the places whose sizes add up most nearly to `wanted`, and not to 0. Of one size it takes the first.
fn nearest_sum(places: impl DoubleEndedIterator<Item = usize>, sizes: &[usize], wanted: usize) -> Vec<usize> {
    let mut by_size: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
    for place in places.rev() {
        by_size.entry(sizes[place]).or_default().push(place);
    }
    // For each sum that can be made, the largest size in it, and how many of that size.
    let mut ways = vec![None; wanted + by_size.keys().last().unwrap_or(&0) + 1];
    ways[0] = Some((0, 0));
    for (&size, places) in &by_size {
        for sum in size..ways.len() {
            let (None, Some((last_size, count))) = (ways[sum], ways[sum - size]) else { continue };
            let count = if last_size == size { count + 1 } else { 1 };
            ways[sum] = (count <= places.len()).then_some((size, count));
        }
    }
    let sums = (1..ways.len()).filter(|&sum| ways[sum].is_some());
    let (mut sum, mut chosen) = (sums.min_by_key(|sum| sum.abs_diff(wanted)).unwrap_or(0), Vec::new());
    while let Some((size @ 1.., _)) = ways[sum] {
        chosen.extend(by_size.get_mut(&size).and_then(Vec::pop));
        sum -= size;
    }
    chosen
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_are_met_as_nearly_as_whole_clusters_allow() {
        let draw = |index: u64| xxh3_64(&index.to_le_bytes());
        for case in 0..2000 {
            let sizes: Vec<u64> = (0..1 + case % 8).map(|index| 1 + draw(case * 10 + index) % 12).collect();
            let wanted = 1 + draw(case * 10 + 9) % 40;
            let sum_of = |set: u32| (0..sizes.len()).filter(|bit| set >> bit & 1 == 1).map(|bit| sizes[bit]).sum();
            let least_miss = (1..1 << sizes.len()).map(|set| wanted.abs_diff(sum_of(set))).min();

            let mut all: Vec<_> = sizes.iter().map(|&rows| Cluster { draw: 0, rows, twins: Vec::new() }).collect();
            let taken: u64 = take(&mut all, wanted).iter().map(|cluster| cluster.rows).sum();
            assert_eq!(Some(taken.abs_diff(wanted)), least_miss, "{wanted} of {sizes:?}");
            assert_eq!(taken + all.iter().map(|cluster| cluster.rows).sum::<u64>(), sizes.iter().sum::<u64>());
        }
    }

    #[test]
    fn groups_that_share_twins_are_one_cluster() {
        let ties = [(1, Some(10)), (1, Some(20)), (2, Some(20)), (2, Some(30)), (2, None), (3, Some(40)), (4, None)];
        let found = clusters(&ties.into_iter().map(|(twins, group)| (Tie { twins, group }, 1)).collect());
        let mut sizes: Vec<_> = found.iter().map(|cluster| cluster.rows).collect();
        sizes.sort_unstable();
        assert_eq!(sizes, [1, 1, 5]);
    }
}
