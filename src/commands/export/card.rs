//! The dataset card, by which `datasets.load_dataset` opens an export.

use std::{fmt::Write, fs::File, io};

use serde_json::json;

use super::{Export, layout::Part, split::Written};
use crate::{
    grid::{Notation, Shape},
    table::{Field, FreeNames, Kind, Type, numbers::Fit},
    text::{decode, thousands},
};

/// The names and types of the columns of some CSV files. Left to guess, a loader takes a solution for a number.
#[derive(Default)]
pub(super) struct Features {
    names: Vec<Vec<u8>>,
    fits: Vec<Fit>,
    has_gaps: Vec<bool>,
}

impl Features {
    /// `text` has the columns that are known to be text. If there are no others, only the header is read.
    pub fn add(&mut self, file: &File, text: &[usize], shape: Shape) -> io::Result<()> {
        let mut reader = csv::ReaderBuilder::new().flexible(true).from_reader(file);
        if self.names.is_empty() {
            let mut free = FreeNames::beside(&[]);
            self.names = reader
                .byte_headers()?
                .iter()
                .map(|name| free.claim(if name.is_empty() { b"unnamed" } else { name }))
                .collect();
            self.fits = (0..self.names.len())
                .map(|column| if text.contains(&column) { Fit::text() } else { Fit::default() })
                .collect();
            self.has_gaps = vec![false; self.names.len()];
        }
        let mut record = csv::ByteRecord::new();
        while !self.fits.iter().all(Fit::is_text) && reader.read_byte_record(&mut record)? {
            for (column, (fit, has_gaps)) in self.fits.iter_mut().zip(&mut self.has_gaps).enumerate() {
                let raw = record.get(column).unwrap_or_default();
                *has_gaps |= raw.is_empty();
                if !fit.is_text() {
                    fit.add(Field { kind: Kind::Cell, raw }, Notation::new(shape));
                }
            }
        }
        Ok(())
    }

    /// Options of the loader, which would rename some columns and take a text such as `NA` for a null. JSON is YAML too.
    fn to_yaml(&self) -> String {
        let names: Vec<_> = self.names.iter().map(|name| decode(name)).collect();
        let mut yaml = format!("  column_names: {}\n  header: 0\n", json!(names));
        yaml += "  keep_default_na: false\n  na_values: [\"\"]\n  features:\n";
        for ((name, fit), has_gaps) in names.iter().zip(&self.fits).zip(&self.has_gaps) {
            // The loader reads with pandas, whose integers cannot be missing.
            let dtype = match fit.narrowest() {
                Type::Integer if !has_gaps => "int64",
                Type::Decimal => "float64",
                _ => "string",
            };
            _ = write!(yaml, "  - name: {}\n    dtype: {dtype}\n", json!(name));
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
