//! Symmetric layouts of clues.

use std::{fmt, str::FromStr};

use super::cells::Cells;
use crate::Error;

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
    /// Mirrored in the diagonal from r1c1 to r9c9.
    Diagonal,
    /// Mirrored in the diagonal from r1c9 to r9c1.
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
    /// The name that `--symmetry` takes.
    pub fn name(self) -> &'static str {
        NAMES[self as usize].1[0]
    }

    /// The groups of cells that hold clues all together or not at all, in the order of their first cells.
    pub(super) fn orbits(self) -> Vec<Cells> {
        let orbit_of = |cell: usize| {
            let orbit: Cells = self.images(cell / 9, cell % 9).iter().map(|(row, column)| row * 9 + column).collect();
            (orbit.first() == Some(cell)).then_some(orbit)
        };
        (0..81).filter_map(orbit_of).collect()
    }

    /// The numbers of clues that whole orbits can add up to, a bit for each.
    pub(super) fn clue_counts(self) -> u128 {
        self.orbits().iter().fold(1, |counts, orbit| counts | counts << orbit.len())
    }

    fn images(self, r: usize, c: usize) -> Vec<(usize, usize)> {
        let (far_r, far_c) = (8 - r, 8 - c);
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
            Pattern::Dihedral => [Pattern::BothMirrors.images(r, c), Pattern::BothMirrors.images(c, r)].concat(),
        }
    }
}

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
