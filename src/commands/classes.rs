//! Remembering which grids have been seen, in a few bytes each.

use std::sync::{Mutex, MutexGuard, PoisonError};

use hashbrown::{HashTable, hash_table::Entry};
use xxhash_rust::xxh3::xxh3_128;

use crate::pipeline::Counter;

pub(super) const DUPLICATES: Counter = Counter("duplicates");

/// A table that grows needs its old memory and its new at once. Of many small tables, one grows at a time.
const SHARDS: usize = 64;

/// 102 bits of a grid's hash: 6 choose the shard, and 96 are stored.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct GridHash {
    shard: u8,
    key: Key,
}

type Key = [u32; 3];

impl GridHash {
    pub fn of(cells: &[u8]) -> GridHash {
        let hash = xxh3_128(cells);
        GridHash { shard: (hash >> 96) as u8 % SHARDS as u8, key: [0, 32, 64].map(|shift| (hash >> shift) as u32) }
    }

    /// Another hash for each salt, and the same for 0.
    pub fn salted(self, salt: u64) -> GridHash {
        let [first, second, third] = self.key;
        GridHash { key: [first ^ salt as u32, second ^ (salt >> 32) as u32, third], ..self }
    }
}

fn hash(key: &Key) -> u64 {
    u64::from(key[0]) << 32 | u64::from(key[1])
}

/// A value for each hash. With no value, a slot is 13 bytes, and at least 7 slots in 16 are in use.
pub(super) struct Seen<V>([HashTable<(Key, V)>; SHARDS]);

impl<V> Default for Seen<V> {
    fn default() -> Seen<V> {
        Seen(std::array::from_fn(|_| HashTable::new()))
    }
}

impl<V: Copy> Seen<V> {
    pub fn is_empty(&self) -> bool {
        self.0.iter().all(HashTable::is_empty)
    }

    pub fn get(&self, GridHash { shard, key }: GridHash) -> Option<V> {
        self.0[usize::from(shard)].find(hash(&key), |slot| slot.0 == key).map(|slot| slot.1)
    }

    /// Gives the value that the hash has. If it has none, it gets `value` for next time.
    pub fn earlier_or_insert(&mut self, GridHash { shard, key }: GridHash, value: V) -> Option<V> {
        match self.0[usize::from(shard)].entry(hash(&key), |slot| slot.0 == key, |slot| hash(&slot.0)) {
            Entry::Occupied(slot) => Some(slot.get().1),
            Entry::Vacant(slot) => {
                slot.insert((key, value));
                None
            }
        }
    }
}

/// A worker that panics ends the run with an error of its own, so poison says nothing new.
pub(super) fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(super) fn unlocked<T>(mutex: Mutex<T>) -> T {
    mutex.into_inner().unwrap_or_else(PoisonError::into_inner)
}
