//! The minimal lexicographic form of a grid.
