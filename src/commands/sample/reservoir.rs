//! The rows with the lowest draws in each bin, which are a uniform sample whatever the order in which they come.

use std::collections::{BTreeMap, BinaryHeap};

use crate::commands::{held::Records, keys::KeyValue};

/// A row's draw, its number, which settles ties, and the row.
type Entry = (u64, u64, Records);

pub(super) struct Reservoir {
    size: u64,
    bins: BTreeMap<KeyValue, BinaryHeap<Entry>>,
}

/// What a bin gives to the sample.
pub(super) struct Share {
    pub bin: KeyValue,
    pub wanted: u64,
    pub rows: Vec<Records>,
}

impl Reservoir {
    pub fn new(size: u64) -> Reservoir {
        Reservoir { size, bins: BTreeMap::new() }
    }

    pub fn bin_count(&self) -> u64 {
        self.bins.len() as u64
    }

    /// The most that a bin may have to give. It only falls, so nothing that is dropped is needed later.
    fn capacity(&self) -> usize {
        self.size.div_ceil(self.bin_count().max(1)).try_into().unwrap_or(usize::MAX)
    }

    pub fn add_bin(&mut self, bin: &KeyValue) {
        if !self.bins.contains_key(bin) {
            let before = self.capacity();
            self.bins.insert(bin.clone(), BinaryHeap::new());
            let capacity = self.capacity();
            if capacity < before {
                for heap in self.bins.values_mut() {
                    trim(heap, capacity);
                }
            }
        }
    }

    /// No row with a higher draw will ever enter this bin.
    pub fn highest_draw(&self, bin: &KeyValue) -> u64 {
        let full = self.bins.get(bin).filter(|heap| heap.len() >= self.capacity());
        full.map_or(u64::MAX, |heap| heap.peek().map_or(0, |worst| worst.0))
    }

    pub fn offer(&mut self, bin: &KeyValue, draw: u64, number: u64, row: impl FnOnce() -> Records) {
        let capacity = self.capacity();
        let Some(heap) = self.bins.get_mut(bin) else {
            self.add_bin(bin);
            return self.offer(bin, draw, number, row);
        };
        if heap.len() < capacity || heap.peek().is_some_and(|worst| (draw, number) < (worst.0, worst.1)) {
            heap.push((draw, number, row()));
            trim(heap, capacity);
        }
    }

    /// If the size cannot be shared equally, the first bins give one row more.
    pub fn into_shares(self) -> impl Iterator<Item = Share> {
        let (size, count) = (self.size, self.bin_count());
        self.bins.into_iter().zip(0..).map(move |((bin, heap), index)| {
            let wanted = size / count + u64::from(index < size % count);
            let rows = heap.into_sorted_vec().into_iter().zip(0..wanted).map(|(entry, _)| entry.2).collect();
            Share { bin, wanted, rows }
        })
    }
}

fn trim(heap: &mut BinaryHeap<Entry>, capacity: usize) {
    while heap.len() > capacity {
        heap.pop();
    }
}
