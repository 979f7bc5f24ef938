//! The input's other columns, which an exported table keeps after the puzzle and the solution.

use std::sync::OnceLock;

use crate::{
    input::{Shape, Source},
    output::{free_name, write_loose},
};

/// Their names, as the first file has them.
pub(super) struct Carried(Vec<Vec<u8>>);

impl Carried {
    /// Gives the columns if this is the file that decides them.
    pub fn set_once<'a>(cell: &'a OnceLock<Carried>, source: &Source) -> Option<&'a Carried> {
        let names = || others(&source.shape).map(|(_, name)| name.clone()).collect();
        (cell.get().is_none() && !source.shape.is_empty).then(|| cell.get_or_init(|| Carried(names())))
    }

    /// Each name, with a comma after it.
    pub fn write_names(&self, bytes: &mut Vec<u8>) {
        let own = [b"puzzle".to_vec(), b"solution".to_vec()];
        for name in &self.0 {
            match str::from_utf8(name).ok().filter(|_| own.contains(name)) {
                Some(taken) => write_loose(&free_name(taken, own.iter().chain(&self.0)), b',', bytes),
                None => write_loose(name, b',', bytes),
            }
        }
    }

    /// Where a file has each of the columns, if it does.
    pub fn columns_in(&self, source: &Source) -> Vec<Option<usize>> {
        let mut unused: Vec<_> = others(&source.shape).collect();
        let mut take = |wanted: &Vec<u8>| {
            let at = unused.iter().position(|(_, name)| name.eq_ignore_ascii_case(wanted))?;
            Some(unused.remove(at).0)
        };
        self.0.iter().map(&mut take).collect()
    }
}

fn others(shape: &Shape) -> impl Iterator<Item = (usize, &Vec<u8>)> {
    let is_other = |column: usize| column != shape.puzzle_column && Some(column) != shape.label_column;
    shape.names.iter().enumerate().filter(move |each| is_other(each.0))
}
