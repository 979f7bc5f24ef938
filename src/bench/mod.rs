//! A fair comparison of solvers.
