//! The dataset card, by which `datasets.load_dataset` opens an export.

use std::{fmt::Write, fs::File, io};

use serde_json::json;

use super::{Export, layout::Part, split::Written};
use crate::{
    grid::{Notation, Shape},
    table::{Field, FreeNames, Kind, Type, numbers::Fit},
    text::{decode, thousands},
};

/// A float keeps every integer of this many digits.
const EXACT_DIGITS: usize = 15;

/// The columns of some CSV files. Left to guess their types, a loader takes a solution for a number.
#[derive(Default)]
pub(super) struct Features(Vec<Feature>);

#[derive(Default)]
struct Feature {
    name: String,
    fit: Fit,
    has_gaps: bool,
    widest: usize,
}

impl Feature {
    /// The loader reads with pandas, whose integers cannot be missing.
    fn dtype(&self) -> &'static str {
        match self.fit.narrowest() {
            Type::Integer if !self.has_gaps => "int64",
            Type::Integer if self.widest <= EXACT_DIGITS => "float64",
            Type::Decimal => "float64",
            _ => "string",
        }
    }
}

impl Features {
    /// The first `known` columns are text. The file is read for as long as any other may be a number.
    pub fn add(&mut self, file: &File, known: usize, shape: Shape) -> io::Result<()> {
        let mut reader = csv::ReaderBuilder::new().flexible(true).from_reader(file);
        if self.0.is_empty() {
            let mut free = FreeNames::beside(&[]);
            for (column, name) in reader.byte_headers()?.iter().enumerate() {
                let name = decode(&free.claim(if name.is_empty() { b"unnamed" } else { name })).into_owned();
                let fit = if column < known { Fit::text() } else { Fit::default() };
                self.0.push(Feature { name, fit, ..Feature::default() });
            }
        }
        let mut record = csv::ByteRecord::new();
        while self.0.iter().any(|feature| !feature.fit.is_text()) && reader.read_byte_record(&mut record)? {
            for (feature, raw) in self.0.iter_mut().zip(&record).filter(|(feature, _)| !feature.fit.is_text()) {
                feature.fit.add(Field { kind: Kind::Cell, raw }, Notation::new(shape));
                feature.has_gaps |= raw.is_empty();
                feature.widest = feature.widest.max(raw.len());
            }
        }
        Ok(())
    }

    /// Options of the loader, which would rename some columns and take a text such as `NA` for a null. JSON is YAML too.
    fn to_yaml(&self) -> String {
        let names: Vec<_> = self.0.iter().map(|feature| &feature.name).collect();
        let mut yaml = format!("  column_names: {}\n  header: 0\n", json!(names));
        yaml += "  keep_default_na: false\n  na_values: [\"\"]\n  features:\n";
        for feature in &self.0 {
            _ = write!(yaml, "  - name: {}\n    dtype: {}\n", json!(feature.name), feature.dtype());
        }
        yaml
    }
}

impl Export {
    /// An empty split is left out of its header, since the loader fails on one.
    pub(super) fn card(
        &self,
        shape: Shape,
        written: &[Written],
        parts: &[Part],
        features: Option<&Features>,
    ) -> String {
        let (mut files, mut counts) = (String::new(), String::new());
        for each in written {
            let name = each.split.name();
            if let Some(part) = parts.iter().find(|part| part.split == each.split && each.puzzles > 0) {
                _ = write!(files, "  - split: {}\n    path: {}\n", json!(name), part.name);
            }
            _ = writeln!(counts, "| {name} | {} |", thousands(each.rows()));
        }
        let features = features.map(Features::to_yaml).unwrap_or_default();
        let comparison = self.comparison();
        let what = if comparison.parts_solutions() { "puzzle" } else { "solution" };
        let how = if comparison.sees_through_disguises(shape) { "even in disguise" } else { "cell for cell" };
        let copies = match self.copies {
            0 => String::new(),
            copies => format!(
                "Each training puzzle comes first in a group of {}; the rest are its disguises.\n",
                u64::from(copies) + 1
            ),
        };
        format!(
            "---\ntags:\n- sudoku\nconfigs:\n- config_name: default\n  data_files:\n{files}{features}---\n\n\
             # Sudoku puzzles, {shape}\n\n\
             Each puzzle has exactly one solution. No held-out {what} is in training, {how}.\n{copies}\n\
             | Split | Rows |\n|---|---|\n{counts}\n\
             Exported by sudolane {} with the seed {}. `manifest.json` has the inputs, options and checksums.\n",
            env!("CARGO_PKG_VERSION"),
            self.seed
        )
    }
}
