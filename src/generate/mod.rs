//! Seeded puzzles with exactly one solution.
