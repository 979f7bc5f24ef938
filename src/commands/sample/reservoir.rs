//! The rows with the lowest draws in each bin, which are a uniform sample whatever the order in which they come.

use std::collections::{BTreeMap, BinaryHeap};

use crate::commands::{held::Draw, keys::KeyValue};

/// What chance has in store for one row. The rows with the lowest are the sample.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Ticket {
    pub draw: u64,
    /// The row's, which settles ties.
    number: u64,
}

impl Ticket {
    pub fn new(seed: u64, number: u64) -> Ticket {
        Ticket { draw: Draw::Sample.of(seed, number), number }
    }
}

pub(super) struct Reservoir {
    size: u64,
    bins: BTreeMap<KeyValue, BinaryHeap<Ticket>>,
}

/// What a bin gives to the sample.
pub(super) struct Share {
    pub bin: KeyValue,
    pub wanted: u64,
    /// By their numbers.
    pub rows: Vec<u64>,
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
        full.map_or(u64::MAX, |heap| heap.peek().map_or(0, |worst| worst.draw))
    }

    /// Whether the row is in the sample so far.
    pub fn offer(&mut self, bin: &KeyValue, ticket: Ticket) -> bool {
        let capacity = self.capacity();
        let Some(heap) = self.bins.get_mut(bin) else {
            self.add_bin(bin);
            return self.offer(bin, ticket);
        };
        let enters = heap.len() < capacity || heap.peek().is_some_and(|&worst| ticket < worst);
        if enters {
            heap.push(ticket);
            trim(heap, capacity);
        }
        enters
    }

    /// If the size cannot be shared equally, the first bins give one row more.
    pub fn into_shares(self) -> impl Iterator<Item = Share> {
        let (size, count) = (self.size, self.bin_count());
        self.bins.into_iter().zip(0..).map(move |((bin, heap), index)| {
            let wanted = size / count + u64::from(index < size % count);
            let rows = heap.into_sorted_vec().into_iter().zip(0..wanted).map(|(ticket, _)| ticket.number).collect();
            Share { bin, wanted, rows }
        })
    }
}

fn trim(heap: &mut BinaryHeap<Ticket>, capacity: usize) {
    while heap.len() > capacity {
        heap.pop();
    }
}
