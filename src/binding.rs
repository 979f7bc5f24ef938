//! What the Python package needs beside the public interface. It is no part of that, and may change in any release.

use std::{
    fs,
    path::{Path, PathBuf},
    sync::Mutex,
};

use xxhash_rust::xxh3::xxh3_64;

#[cfg(feature = "parquet")]
pub use crate::formats::grid_depth;
use crate::{
    Error, Grids, Input, ParseError, Pencilmarks, Run, Shape, Symbols,
    commands::Job,
    formats::{Reading, expand_folders, find_notation, is_json_with_no_grid},
    grid::{self, Stated},
    symmetry::{self, Symmetry},
    table::json,
};

/// No file that merely describes a dataset is larger.
const MAX_DESCRIPTION_BYTES: u64 = 1 << 20;

/// How some grids are written.
#[derive(Clone, Copy)]
pub struct Notation(grid::Notation);

impl Notation {
    pub fn new(shape: Shape, symbols: Symbols) -> Notation {
        Notation(grid::Notation { symbols, ..grid::Notation::new(shape) })
    }

    /// That of a file that starts with these texts, within what has been stated.
    pub fn find(shape: Option<Shape>, symbols: Option<Symbols>, texts: &[&[u8]]) -> Result<Notation, Error> {
        let stated = Stated { shape, symbols, blank: None };
        let count = |notation: grid::Notation| {
            let cells = &mut [0; Shape::MAX_CELLS][..notation.shape.cells()];
            texts.iter().filter(|text| Notation(notation).read(text, cells).is_ok()).count()
        };
        // The search would take far longer than solving a lone puzzle.
        if count(stated.or_classic()) == texts.len() && !stated.leaves_symbols_open() {
            return Ok(Notation(stated.or_classic()));
        }
        find_notation(texts, stated, |notation| Ok(count(notation))).map(Notation)
    }

    pub fn shape(self) -> Shape {
        self.0.shape
    }

    pub fn symbols(self) -> Symbols {
        self.0.symbols
    }

    pub fn has_pencilmarks(self) -> bool {
        self.0.has_pencilmarks
    }

    /// Reads a grid as from a file, where a list may have `null` for a blank.
    #[inline]
    pub fn read(self, text: &[u8], cells: &mut [u8]) -> Result<(), ParseError> {
        if text.starts_with(b"[") { json::read_grid(text, self.0, cells) } else { self.0.read(text, cells) }
    }

    pub fn read_pencilmarks(self, text: &[u8]) -> Result<Pencilmarks, ParseError> {
        self.0.read_pencilmarks(text)
    }

    #[inline]
    pub fn write(self, cells: &[u8], text: &mut [u8]) {
        self.0.write(cells, b'.', text);
    }
}

/// Other boxes of the same size, if these grids clash in their own and fit those.
pub fn better_shape(grids: &Grids) -> Option<Shape> {
    grid::better_shape(grids.shape(), grids.cells().chunks_exact(grids.shape().cells()))
}

/// The files that these paths stand for as inputs: a folder gives its data files, in name order.
pub fn data_files(paths: Vec<PathBuf>) -> Result<Vec<PathBuf>, Error> {
    let (inputs, _) = expand_folders(paths.into_iter().map(Input::path).collect())?;
    let is_description = |path: &Path| {
        let is_small = path.metadata().is_ok_and(|facts| facts.len() <= MAX_DESCRIPTION_BYTES);
        is_small && fs::read(path).is_ok_and(|text| is_json_with_no_grid(&text, &Reading::default()))
    };
    let path_of =
        |input: &Input| input.as_path().filter(|path| !(input.is_member && is_description(path))).map(Path::to_owned);
    Ok(inputs.iter().filter_map(path_of).collect())
}

/// Shows `visit` each value as text, which is empty for a null.
#[cfg(feature = "parquet")]
pub fn for_each_text(array: &dyn arrow_array::Array, mut visit: impl FnMut(&[u8])) {
    let (print, mut raw) = (crate::formats::printer(array), Vec::new());
    for row in 0..array.len() {
        raw.clear();
        visit(&crate::table::Field { kind: print(row, &mut raw), raw: &raw }.text());
    }
}

pub fn steps_json(explanation: &crate::rate::Explanation) -> String {
    serde_json::to_string(explanation.steps()).expect("steps are plain data")
}

pub fn canonical(shape: Shape, cells: &[u8], form: &mut [u8]) {
    symmetry::canonical(shape, cells, form);
}

/// Writes a copy of a puzzle and of its solution, as [`Augment`](crate::commands::Augment) does.
#[inline]
pub fn write_copy(seed: u64, shape: Shape, copy: u64, [puzzle, solution]: [&[u8]; 2], images: [&mut [u8]; 2]) {
    let symmetry = Symmetry::for_copy_of(seed, shape, puzzle, copy);
    [puzzle, solution].into_iter().zip(images).for_each(|(cells, image)| symmetry.apply_to(cells, image));
}

/// For each row that is not malformed, in any order: its line, and its canonical form with a hash of that.
#[derive(Default)]
pub struct Forms {
    pub lines: Vec<u64>,
    pub hashes: Vec<u32>,
    /// Of one length, and packed.
    pub forms: Vec<u8>,
}

pub fn forms(run: Run<'_>) -> Result<Forms, Error> {
    let all = Mutex::new(Forms::default());
    run.launch(Job::new("dedup", &[]).to(Vec::new()), &|batch, _| {
        let (shape, all) = (batch.puzzles.shape(), &mut *all.lock().expect("no worker has panicked"));
        let form = &mut vec![0; shape.cells()];
        for (row, puzzle) in batch.rows().filter_map(|row| Some((row, batch.puzzle(row).ok()?))) {
            canonical(shape, puzzle, form);
            let pack = |digits: &[u8]| digits.iter().fold(0, |byte: u8, digit| byte << 4 | digit);
            all.lines.push(batch.lines[row]);
            all.hashes.push(xxh3_64(form) as u32);
            all.forms.push(shape.side() as u8);
            all.forms.extend(form.chunks(if shape.side() < 16 { 2 } else { 1 }).map(pack));
        }
        Ok(())
    })?;
    Ok(all.into_inner().expect("no worker has panicked"))
}

/// Copies a table but for the rows that start on these lines, which are in order. Gives the number that were read.
pub fn copy_without(run: Run<'_>, lines: &[u64]) -> Result<u64, Error> {
    let summary = run.launch(Job::new("dedup", &[]), &|batch, out| {
        let rows: Vec<_> = batch.rows().filter(|&row| lines.binary_search(&batch.lines[row]).is_err()).collect();
        out.write(out.frame_of(batch, &rows))
    });
    Ok(summary?.puzzles())
}
