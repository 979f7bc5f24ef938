//! Human difficulty on the Sudoku Explainer 1.2.1 scale, and the steps behind it.
