//! Which columns the output has, and where each comes from.

use std::sync::Arc;

use super::{Format, table};
use crate::{
    error::{Error, Result},
    input::{Layout, Shape, Source, find_column},
    text::decode,
};

/// The columns that a job can fill.
#[derive(Clone, Copy, Default)]
pub(crate) struct Columns {
    /// Those that follow the input's.
    pub added: &'static [&'static str],
    /// Those that appear only when selected.
    pub offered: &'static [&'static str],
}

impl Columns {
    /// Among the added columns, one that takes the place of the input's puzzles.
    pub const NEW_PUZZLE: &'static str = "new puzzle";
    /// Likewise for the input's labels. If it has none, this is added as `solution`.
    pub const NEW_LABEL: &'static str = "new label";
}

#[derive(Clone, Copy)]
pub(super) enum Column {
    Input(usize),
    /// One of the input's, in the rows where the job leaves its own empty.
    Replaced(usize, &'static str),
    File,
    Line,
    Clues,
    Job(&'static str),
}

/// How the rows of one source are written.
pub(crate) struct Plan {
    pub format: Format,
    pub(super) names: Vec<Vec<u8>>,
    pub(super) columns: Vec<Column>,
    /// The number of input columns that lead the row. `None` if the user has selected the columns.
    pub(super) carried: Option<usize>,
    /// Whether the job fills some of the input's columns.
    pub(super) replaces: bool,
    /// The names as JSON keys, each with its colon.
    pub(super) keys: Vec<String>,
}

impl Plan {
    /// Whether a column that the job fills is wanted, so that a costly one can be left out.
    pub fn wants(&self, name: &str) -> bool {
        self.columns.iter().any(|column| matches!(column, Column::Job(own) | Column::Replaced(_, own) if *own == name))
    }
}

/// Makes a plan for each source, and sees that they all fit under one header.
pub(crate) struct Planner {
    format: Format,
    columns: Columns,
    select: Option<Vec<String>>,
    first: Option<(Arc<Source>, Arc<Plan>)>,
}

impl Planner {
    pub fn new(format: Format, columns: Columns, select: Option<Vec<String>>) -> Planner {
        Planner { format, columns, select, first: None }
    }

    /// The plan for rows that come from no input, and the header.
    pub fn without_source(&self) -> Result<(Arc<Plan>, Vec<u8>)> {
        let plan = self.plan(&[], None).map_err(Error::usage)?;
        let header = table::header(&plan, false);
        Ok((Arc::new(plan), header))
    }

    /// The plan for a source, and the header if that is now due.
    pub fn for_source(&mut self, source: &Arc<Source>) -> Result<(Arc<Plan>, Vec<u8>)> {
        let shape = &source.shape;
        if shape.is_empty {
            return Ok((Arc::new(self.assemble(Vec::new(), None)), Vec::new()));
        }
        let first = self.first.as_ref().filter(|_| matches!(self.format, Format::Csv | Format::Tsv));
        // A file with no header may be a later part of one that has been split.
        let names = match first {
            Some((first, _)) if !shape.is_named && shape.puzzle_column == first.shape.puzzle_column => {
                &first.shape.names
            }
            _ => &shape.names,
        };
        let usage = |cause| Error::usage(format_args!("{}: {cause}", source.name));
        let plan = Arc::new(self.plan(names, Some(shape)).map_err(usage)?);
        match first {
            Some((_, first_plan)) if same_names(&first_plan.names, &plan.names) => Ok((plan, Vec::new())),
            Some((first, _)) => Err(usage(format!(
                "its header differs from that of {}, so they cannot share a table; choose columns with --select",
                first.name
            ))),
            None => {
                self.first = Some((Arc::clone(source), Arc::clone(&plan)));
                let header = table::header(&plan, shape.layout == Layout::Json);
                Ok((plan, header))
            }
        }
    }

    fn plan(&self, input_names: &[Vec<u8>], shape: Option<&Shape>) -> Result<Plan, String> {
        let puzzle_column = shape.map(|shape| shape.puzzle_column);
        let mut all: Vec<_> = input_names.iter().cloned().zip((0..).map(Column::Input)).collect();
        for &name in self.columns.added {
            let (place, heading) = match name {
                Columns::NEW_PUZZLE => (puzzle_column, "puzzle"),
                Columns::NEW_LABEL => (shape.and_then(|shape| shape.label_column), "solution"),
                _ => (None, name),
            };
            match place.filter(|&index| index < input_names.len()) {
                Some(index) => all[index].1 = Column::Replaced(index, name),
                None => all.push((free_name(heading, all.iter().map(|each| &each.0)), Column::Job(name))),
            }
        }
        let Some(select) = &self.select else { return Ok(self.assemble(all, Some(input_names.len()))) };

        let of_rows = [("file", Column::File), ("line", Column::Line), ("clues", Column::Clues)];
        let offered = self.columns.offered.iter().map(|&name| (name, Column::Job(name)));
        for (name, column) in offered.chain(of_rows.into_iter().filter(|_| puzzle_column.is_some())) {
            all.push((free_name(name, all.iter().map(|each| &each.0)), column));
        }
        let alias = puzzle_column.filter(|_| all.iter().all(|each| each.0 != b"puzzle"));
        let column_at = |index: usize| all[..input_names.len()].get(index).map_or(Column::Input(index), |each| each.1);
        all.extend(alias.map(|index| (b"puzzle".to_vec(), column_at(index))));
        let names: Vec<_> = all.iter().map(|each| each.0.clone()).collect();
        let chosen = select.iter().map(|wanted| Ok(all[find_column(&names, wanted)?].clone()));
        Ok(self.assemble(chosen.collect::<Result<_, String>>()?, None))
    }

    fn assemble(&self, columns: Vec<(Vec<u8>, Column)>, carried: Option<usize>) -> Plan {
        let (names, columns): (Vec<_>, Vec<_>) = columns.into_iter().filter(|_| self.format.has_columns()).unzip();
        let mut keys = Vec::new();
        for (index, name) in names.iter().enumerate().filter(|_| self.format == Format::Jsonl) {
            // An object cannot hold one key twice.
            let is_repeat = names[..index].contains(name);
            keys.push(if is_repeat { free_name(&decode(name), names.iter().chain(&keys)) } else { name.clone() });
        }
        let keys = keys.iter().map(|key| format!("{}:", serde_json::Value::from(decode(key)))).collect();
        let replaces = columns.iter().any(|column| matches!(column, Column::Replaced(..)));
        Plan { format: self.format, names, columns, carried, replaces, keys }
    }
}

/// `name`, or if that is taken, the first of `name_2`, `name_3` and so on that is not.
pub(crate) fn free_name<'a>(name: &str, taken: impl Iterator<Item = &'a Vec<u8>> + Clone) -> Vec<u8> {
    let mut candidate = name.to_owned();
    for suffix in 2.. {
        if !taken.clone().any(|other| other == candidate.as_bytes()) {
            break;
        }
        candidate = format!("{name}_{suffix}");
    }
    candidate.into_bytes()
}

fn same_names(first: &[Vec<u8>], second: &[Vec<u8>]) -> bool {
    let plain = |name: &Vec<u8>| decode(name).trim().to_lowercase();
    first.iter().map(plain).eq(second.iter().map(plain))
}
