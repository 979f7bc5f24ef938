//! Symmetric layouts of clues.

use std::{fmt, str::FromStr};

use super::place::{BOX, COLUMN, Place, ROW};
use crate::{
    as_text::serde_as_text,
    error::Error,
    grid::{AnyGrid, Shape, set_bits},
};

/// A symmetry of the places that hold clues. The digits in them are free.
///
/// It prints as its [name](Pattern::name), and parses from that or from another usual one, such as `rotational`,
/// `180` or `quarter-turn`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Pattern {
    /// Clues go anywhere.
    #[default]
    None,
    /// The same after a half turn, as in most newspapers.
    Rotate180,
    /// The same after a quarter turn.
    Rotate90,
    /// The left mirrors the right.
    Mirror,
    /// The top mirrors the bottom.
    Flip,
    /// Mirrored in the diagonal from the top left corner.
    Diagonal,
    /// Mirrored in the diagonal from the top right corner.
    Antidiagonal,
    /// Both [`Pattern::Mirror`] and [`Pattern::Flip`].
    BothMirrors,
    /// Mirrored in both diagonals.
    BothDiagonals,
    /// Every symmetry of a square.
    Dihedral,
}

/// Each pattern's name, then its other names.
const NAMES: [(Pattern, &[&str]); 10] = [
    (Pattern::None, &["none", "asymmetric"]),
    (Pattern::Rotate180, &["rotate180", "rotational", "rotational180", "rot180", "180", "half-turn", "central"]),
    (Pattern::Rotate90, &["rotate90", "rotational90", "rot90", "90", "quarter-turn"]),
    (Pattern::Mirror, &["mirror", "left-right", "vertical"]),
    (Pattern::Flip, &["flip", "top-bottom", "horizontal"]),
    (Pattern::Diagonal, &["diagonal"]),
    (Pattern::Antidiagonal, &["antidiagonal"]),
    (Pattern::BothMirrors, &["both-mirrors", "orthogonal"]),
    (Pattern::BothDiagonals, &["both-diagonals", "bidiagonal"]),
    (Pattern::Dihedral, &["dihedral", "full"]),
];

impl Pattern {
    /// The name that it prints as, such as `rotate180`.
    pub fn name(self) -> &'static str {
        NAMES[self as usize].1[0]
    }

    fn images(self, r: usize, c: usize, side: usize) -> Vec<(usize, usize)> {
        let (far_r, far_c) = (side - 1 - r, side - 1 - c);
        match self {
            Pattern::None => vec![(r, c)],
            Pattern::Rotate180 => vec![(r, c), (far_r, far_c)],
            Pattern::Rotate90 => vec![(r, c), (c, far_r), (far_r, far_c), (far_c, r)],
            Pattern::Mirror => vec![(r, c), (r, far_c)],
            Pattern::Flip => vec![(r, c), (far_r, c)],
            Pattern::Diagonal => vec![(r, c), (c, r)],
            Pattern::Antidiagonal => vec![(r, c), (far_c, far_r)],
            Pattern::BothMirrors => vec![(r, c), (r, far_c), (far_r, c), (far_r, far_c)],
            Pattern::BothDiagonals => vec![(r, c), (c, r), (far_c, far_r), (far_r, far_c)],
            Pattern::Dihedral => [(r, c), (c, r)].map(|(r, c)| Pattern::BothMirrors.images(r, c, side)).concat(),
        }
    }
}

/// Cells that hold clues all together or not at all, in reading order.
pub(super) struct Orbit(pub Vec<Place>);

impl Orbit {
    #[inline]
    pub fn cells(&self) -> impl Iterator<Item = usize> {
        self.0.iter().map(|place| place.index())
    }

    #[inline]
    pub fn is_given_in(&self, puzzle: &AnyGrid) -> bool {
        puzzle.digits()[self.0[0].index()] != 0
    }
}

/// How a pattern divides a grid.
pub(super) struct Orbits {
    pub shape: Shape,
    pub places: Vec<Place>,
    /// In the order of their first cells.
    pub all: Vec<Orbit>,
}

impl Orbits {
    pub fn new(shape: Shape, pattern: Pattern) -> Orbits {
        let (side, places) = (shape.side(), Place::all(shape));
        let orbit_from = |cell: usize| {
            let mut images = pattern.images(cell / side, cell % side, side);
            images.sort_unstable();
            images.dedup();
            let orbit = Orbit(images.iter().map(|(row, column)| places[row * side + column]).collect());
            (orbit.0[0].index() == cell).then_some(orbit)
        };
        Orbits { shape, all: (0..shape.cells()).filter_map(orbit_from).collect(), places }
    }

    /// Whether there is no symmetry, so that orbit i is cell i.
    pub fn are_cells(&self) -> bool {
        self.all.len() == self.places.len()
    }

    /// Each blank of a puzzle, with each digit that no clue in its units has.
    pub fn candidates<'a>(&'a self, puzzle: &'a AnyGrid) -> impl Iterator<Item = (usize, u8)> + 'a {
        let mut given = [[0u16; Shape::MAX_SIDE]; 3];
        for (place, &digit) in self.places.iter().zip(puzzle.digits()).filter(|(_, digit)| **digit != 0) {
            for kind in [ROW, COLUMN, BOX] {
                given[kind][place.unit(kind)] |= 1 << (digit - 1);
            }
        }
        self.places.iter().filter(|place| puzzle.digits()[place.index()] == 0).flat_map(move |&place| {
            let seen = given[ROW][place.unit(ROW)] | given[COLUMN][place.unit(COLUMN)] | given[BOX][place.unit(BOX)];
            set_bits(self.shape.all_digits() ^ seen).map(move |bit| (place.index(), bit as u8 + 1))
        })
    }

    /// For each number of clues, whether whole orbits can add up to it.
    pub fn possible_counts(&self) -> Vec<bool> {
        let mut is_possible = vec![false; self.shape.cells() + 1];
        is_possible[0] = true;
        for size in self.all.iter().map(|orbit| orbit.0.len()) {
            for count in (size..is_possible.len()).rev() {
                is_possible[count] |= is_possible[count - size];
            }
        }
        is_possible
    }
}

serde_as_text!(Pattern);

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Pattern {
    type Err = Error;

    fn from_str(text: &str) -> Result<Pattern, Error> {
        let bare = |name: &str| name.replace(['-', '_', ' '], "").to_ascii_lowercase();
        let found = NAMES.iter().find(|(_, names)| names.iter().any(|name| bare(name) == bare(text)));
        found.map(|&(pattern, _)| pattern).ok_or_else(|| {
            let names = NAMES.map(|(_, names)| names[0]).join(", ");
            Error::usage(format_args!("{text:?} is not a symmetry. Choose from {names}."))
        })
    }
}
