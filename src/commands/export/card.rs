//! The dataset card of a Parquet export.

use super::{Export, split::Size, split::Split};
use crate::{Shape, commands::Same, symmetry::has_canonical_form, text::thousands};

impl Export {
    /// Its header tells `datasets.load_dataset` the splits. An empty one is left out there, since that fails on it.
    pub(super) fn card(&self, shape: Shape, sizes: &[Size]) -> String {
        let listed = |size: &Size| format!("  - split: {0}\n    path: {0}.parquet\n", size.split.name());
        let files: String = sizes.iter().filter(|size| size.groups > 0).map(listed).collect();
        let counted = |size: &Size| format!("| {} | {} |\n", size.split.name(), thousands(size.rows()));
        let counts: String = sizes.iter().map(counted).collect();
        let apart = match self.same {
            Same::Class if has_canonical_form(shape) => "No puzzle is in two splits, even in disguise.",
            Same::Solution if has_canonical_form(shape) => "No solution is in two splits, even in disguise.",
            Same::Solution => "No solution is in two splits, cell for cell.",
            Same::Text | Same::Class => "No puzzle is in two splits, cell for cell.",
        };
        let copies = match self.copies_in(Split::Train) {
            0 => String::new(),
            copies => {
                format!("Each training puzzle comes first in a group of {}; the rest are its disguises.\n", copies + 1)
            }
        };
        format!(
            "---\ntags:\n- sudoku\nconfigs:\n- config_name: default\n  data_files:\n{files}---\n\n\
             # Sudoku puzzles, {shape}\n\n\
             Each puzzle has exactly one solution. A grid is its cells in reading order, with `.` for a blank.\n\
             {apart}\n{copies}\n\
             | Split | Rows |\n|---|---|\n{counts}\n\
             Exported by sudolane {} with the seed {}. `manifest.json` has the inputs, options and checksums.\n",
            env!("CARGO_PKG_VERSION"),
            self.seed
        )
    }
}
