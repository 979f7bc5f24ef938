//! Which columns the output has, and where each comes from.

use std::collections::{HashMap, HashSet};

use super::{
    column::{Column, Role},
    schema::{Schema, find_column},
};
use crate::{
    error::{Error, Result},
    text::decode,
};

/// Where a column of the output comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    Input(usize),
    Command(Column),
    /// The command's, or the input's in the rows where that is null.
    Either(Column, usize),
}

impl Origin {
    pub fn column(self) -> Option<Column> {
        match self {
            Origin::Input(_) => None,
            Origin::Command(column) | Origin::Either(column, _) => Some(column),
        }
    }
}

/// The columns that are written for the rows of one file. A format with no columns has none.
#[derive(Clone, Default)]
pub(crate) struct Projection {
    pub names: Vec<Vec<u8>>,
    pub origins: Vec<Origin>,
    /// The number of input columns that lead the row. `None` if the user has selected the columns.
    pub carried: Option<usize>,
}

impl Projection {
    /// The input's columns and then the command's, or those of them that are selected.
    pub fn new(schema: &Schema, columns: &[Column], select: Option<&[String]>) -> Result<Projection> {
        Projection::named(schema, &schema.names, columns, select)?.completed(schema, columns)
    }

    fn named(schema: &Schema, names: &[Vec<u8>], columns: &[Column], select: Option<&[String]>) -> Result<Projection> {
        let replaces_label = columns.iter().any(|column| matches!(column.role, Role::ReplacesLabel | Role::SetsLabel));
        let names = &names[..names.len() - usize::from(schema.awaits_label && !replaces_label)];
        let mut all = Projection {
            names: names.to_vec(),
            origins: (0..names.len()).map(Origin::Input).collect(),
            carried: Some(names.len()),
        };
        let mut free = FreeNames::beside(names);
        for &column in columns.iter().filter(|column| column.role != Role::Offered && !column.role.rewrites()) {
            let replaced = match column.role {
                Role::ReplacesPuzzle | Role::SetsPuzzle => Some(&schema.puzzle).filter(|_| !schema.extracts),
                Role::ReplacesLabel | Role::SetsLabel => schema.label.as_ref(),
                _ => None,
            };
            match replaced.filter(|place| place.path.is_empty() && place.column < names.len()) {
                Some(place) => all.origins[place.column] = Origin::Either(column, place.column),
                None => all.push(free.claim(column.name.as_bytes()), Origin::Command(column)),
            }
        }
        let Some(select) = select else { return Ok(all) };

        let of_rows = [Column::FILE, Column::LINE, Column::CLUES].into_iter().filter(|_| !names.is_empty());
        for column in columns.iter().copied().filter(|column| column.role == Role::Offered).chain(of_rows) {
            all.push(free.claim(column.name.as_bytes()), Origin::Command(column));
        }
        if schema.puzzle.column < names.len() && !all.names.iter().any(|name| name == b"puzzle") {
            all.push(b"puzzle".to_vec(), all.origins[schema.puzzle.column]);
        }
        let mut chosen = Projection::default();
        for wanted in select {
            let at_file = |error: Error| if names.is_empty() { error } else { error.at(&schema.file) };
            let index = find_column(&all.names, wanted).map_err(at_file)?;
            chosen.push(all.names[index].clone(), all.origins[index]);
        }
        Ok(chosen)
    }

    /// The same for a format with one header, under which all the files of a run must fit. A file with no header may
    /// be a later part of one that has been split, and takes its names.
    pub fn under_one_header(schema: &Schema, columns: &[Column], select: Option<&[String]>) -> Result<Projection> {
        Projection::like_earlier_files(schema, columns, select)?.completed(schema, columns)
    }

    fn like_earlier_files(schema: &Schema, columns: &[Column], select: Option<&[String]>) -> Result<Projection> {
        if columns.iter().any(|column| column.role == Role::Leading) {
            return Ok(Projection::after(columns, schema));
        }
        if columns.iter().any(|column| column.role == Role::SetsPuzzle) {
            return Projection::like_first(columns, schema);
        }
        let Some(first) = &schema.first else { return Projection::new(schema, columns, select) };
        let is_aligned = first.path_columns + schema.path_columns == 0 || schema.names.len() == first.names.len();
        let is_later_part = !schema.is_named && schema.puzzle == first.puzzle && is_aligned;
        let names = if is_later_part { &first.names } else { &schema.names };
        let own = Projection::named(schema, names, columns, select)?;
        let plain = |name: &Vec<u8>| decode(name).trim().to_lowercase();
        if own.names.iter().map(plain).eq(Projection::new(first, columns, select)?.names.iter().map(plain)) {
            return Ok(own);
        }
        let cause = format!("its header differs from that of {}, so they cannot share a table", first.file);
        Err(Error::usage(format_args!("{cause}; select columns that both have")).at(&schema.file).see("select"))
    }

    /// These columns, and then the other columns of the first file, which are empty where this file lacks them.
    fn after(columns: &[Column], schema: &Schema) -> Projection {
        let mut all = Projection::default();
        let first = schema.first.as_deref().unwrap_or(schema);
        let names: Vec<_> = first.other_columns().map(|column| first.names[column].clone()).collect();
        for &column in columns.iter().filter(|column| !column.role.rewrites()) {
            if column.role != Role::StandIn || !names.iter().any(|name| name == column.name.as_bytes()) {
                all.push(column.name.into(), Origin::Command(column));
            }
        }
        let leading = all.names.len();
        let mut free = FreeNames::beside(&[&all.names[..], &names].concat());
        let mut origin_of = by_name(schema);
        for name in names {
            let origin = origin_of(&name);
            all.push(if all.names[..leading].contains(&name) { free.claim(&name) } else { name }, origin);
        }
        all
    }

    /// The same with the first file's names, and in its order.
    fn like_first(columns: &[Column], schema: &Schema) -> Result<Projection> {
        let first = schema.first.as_deref().unwrap_or(schema);
        let mut all = Projection::new(first, columns, None)?;
        let mut origin_of = by_name(schema);
        for (origin, name) in all.origins.iter_mut().zip(&all.names) {
            *origin = origin
                .column()
                .filter(|column| !column.role.rewrites())
                .map_or_else(|| origin_of(name), Origin::Command);
        }
        Ok(Projection { carried: None, ..all })
    }

    fn completed(self, schema: &Schema, columns: &[Column]) -> Result<Projection> {
        let mut all = self.unless_lossy(schema)?;
        for origin in &mut all.origins {
            let Origin::Input(input) = *origin else { continue };
            let is_rewritten = |column: &&Column| match column.role {
                Role::RewritesGrids => schema.holds_grids(input) && schema.other_columns().any(|other| other == input),
                Role::RewritesSplit => schema.split_column() == Some(input),
                _ => false,
            };
            if let Some(&column) = columns.iter().find(is_rewritten) {
                *origin = Origin::Either(column, input);
            }
        }
        Ok(all)
    }

    fn unless_lossy(self, schema: &Schema) -> Result<Projection> {
        let Some((column, values)) = schema.lossy.iter().find(|lossy| self.origins.contains(&Origin::Input(lossy.0)))
        else {
            return Ok(self);
        };
        let cause = format!("column {:?} has {values}, which cannot be kept", decode(&schema.names[*column]));
        Err(Error::input(&schema.file, format_args!("{cause}; select other columns")).see("select"))
    }

    fn push(&mut self, name: Vec<u8>, origin: Origin) {
        self.names.push(name);
        self.origins.push(origin);
    }

    /// Whether a column will be written, so that a costly one can be left out.
    pub fn wants(&self, column: Column) -> bool {
        self.origins.iter().any(|origin| origin.column() == Some(column))
    }

    /// The names with a suffix on each repeat, for a format that cannot hold one name twice.
    pub fn distinct_names(&self) -> Vec<Vec<u8>> {
        let mut free = FreeNames::beside(&self.names);
        let mut seen = HashSet::new();
        self.names.iter().map(|name| if seen.insert(name) { name.clone() } else { free.claim(name) }).collect()
    }
}

/// Finds each of a file's other columns once. One that it lacks is past the end of every row.
fn by_name(schema: &Schema) -> impl FnMut(&[u8]) -> Origin {
    let mut unused: Vec<_> = schema.other_columns().collect();
    move |name| {
        let at = unused.iter().position(|&column| schema.names[column].eq_ignore_ascii_case(name));
        Origin::Input(at.map_or(usize::MAX, |at| unused.remove(at)))
    }
}

/// Hands out names that are not taken.
pub(crate) struct FreeNames {
    /// Each name, with the last suffix that was tried on it.
    taken: HashMap<Vec<u8>, usize>,
}

impl FreeNames {
    pub fn beside(names: &[Vec<u8>]) -> FreeNames {
        FreeNames { taken: names.iter().map(|name| (name.clone(), 1)).collect() }
    }

    /// `name`, or if that is taken, the first of `name_2`, `name_3` and so on that is not.
    pub fn first_free(&self, name: &[u8]) -> (Vec<u8>, usize) {
        let Some(&last) = self.taken.get(name) else { return (name.to_vec(), 1) };
        let mut suffixed = (last + 1..).map(|suffix| ([name, format!("_{suffix}").as_bytes()].concat(), suffix));
        suffixed.find(|each| !self.taken.contains_key(&each.0)).expect("there is no end of suffixes")
    }

    /// Takes the first free name.
    pub fn claim(&mut self, name: &[u8]) -> Vec<u8> {
        let (free, suffix) = self.first_free(name);
        self.taken.extend([(free.clone(), 1), (name.to_vec(), suffix)]);
        free
    }
}
