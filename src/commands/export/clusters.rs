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

/// Takes out the first clusters that fit, and then trades some for later ones, to come near this number of rows.
pub(super) fn take(clusters: &mut Vec<Cluster>, wanted: u64) -> Vec<Cluster> {
    // The places of the clusters, by their sizes. The last of each list is the next to be traded.
    let (mut taken, mut left) = (BySize::new(), BySize::new());
    let mut rows = 0;
    for (place, cluster) in clusters.iter().enumerate().filter(|(_, cluster)| cluster.rows > 0) {
        let fits = rows + cluster.rows <= wanted;
        rows += if fits { cluster.rows } else { 0 };
        if fits { &mut taken } else { &mut left }.entry(cluster.rows).or_default().push(place);
    }
    for places in left.values_mut() {
        places.reverse();
    }
    // A split that is too large is better than an empty one.
    let miss = |rows: u64| if rows == 0 && wanted > 0 { u64::MAX } else { rows.abs_diff(wanted) };
    loop {
        let trades = sizes(&taken).flat_map(|given| sizes(&left).map(move |gained| (given, gained)));
        let best = trades.min_by_key(|(given, gained)| miss(rows - given + gained));
        let Some((given, gained)) = best.filter(|(given, gained)| miss(rows - given + gained) < miss(rows)) else {
            break;
        };
        move_one(given, &mut taken, &mut left);
        move_one(gained, &mut left, &mut taken);
        rows = rows - given + gained;
    }
    let mut is_taken = vec![false; clusters.len()];
    for &place in taken.values().flatten() {
        is_taken[place] = true;
    }
    let mut is_taken = is_taken.into_iter();
    clusters.extract_if(.., |_| is_taken.next() == Some(true)).collect()
}

type BySize = BTreeMap<u64, Vec<usize>>;

/// The sizes that there are, and 0 for no cluster at all.
fn sizes(clusters: &BySize) -> impl Iterator<Item = u64> {
    [0].into_iter().chain(clusters.iter().filter(|(_, places)| !places.is_empty()).map(|(&size, _)| size))
}

fn move_one(size: u64, from: &mut BySize, to: &mut BySize) {
    if let Some(place) = from.get_mut(&size).and_then(Vec::pop) {
        to.entry(size).or_default().push(place);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_are_met_as_nearly_as_whole_clusters_allow() {
        let cases: [(&[u64], u64, u64); 6] = [
            (&[5, 3, 3, 3, 5], 9, 9),
            (&[10, 10, 10], 19, 20),
            (&[10, 10, 10], 12, 10),
            (&[70, 40], 5, 40),
            (&[1, 1], 5, 2),
            (&[4, 4, 7, 6], 10, 10),
        ];
        for (sizes, wanted, expected) in cases {
            let mut all: Vec<_> = sizes.iter().map(|&rows| Cluster { draw: 0, rows, twins: Vec::new() }).collect();
            let taken: u64 = take(&mut all, wanted).iter().map(|cluster| cluster.rows).sum();
            assert_eq!(taken, expected, "{sizes:?}");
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
