//! Solvers allocate nothing once they are made. This is a program of its own, since it replaces the allocator.

use std::ops::ControlFlow;

use sudolane::{Bitmask, Grid, InstructionSet, Lanes, Limits, Naive, Outcome, Singles, Solver};

/// Among them they fill the deepest stack, restart, and take both ways to the smallest solution.
fn puzzles() -> Vec<Grid> {
    let samples = [include_str!("samples/edge_cases.csv"), include_str!("samples/cliffs.csv")];
    samples.iter().flat_map(|table| table.split([',', '\n'])).filter_map(|field| field.parse().ok()).collect()
}

fn allocations_in(work: impl FnOnce()) -> u64 {
    allocation_counter::measure(work).count_total
}

fn allocations_to_solve(solver: &mut impl Solver) -> u64 {
    let (puzzles, limits) = (puzzles(), Limits::default().max_guesses(5000));
    let mut outcomes = vec![Outcome::default(); puzzles.len()];
    allocations_in(|| {
        solver.solve_batch(&puzzles, limits, &mut outcomes);
        solver.solve(&Grid::EMPTY, limits.first(true));
    })
}

#[test]
fn the_counter_sees_allocations() {
    assert!(allocations_in(|| drop(std::hint::black_box(Lanes::default()))) > 0);
}

#[test]
fn solving_does_not_allocate() {
    assert_eq!(allocations_to_solve(&mut Bitmask), 0);
    assert_eq!(allocations_to_solve(&mut Naive), 0);
    assert_eq!(allocations_to_solve(&mut Singles), 0);
    for simd in InstructionSet::available() {
        assert_eq!(allocations_to_solve(&mut Lanes::new(simd)), 0, "{simd}");
    }
}

#[test]
fn counting_and_listing_do_not_allocate() {
    let (mut lanes, puzzles) = (Lanes::default(), puzzles());
    let mut counts = vec![None; puzzles.len()];
    for limit in [100, 10_000] {
        assert_eq!(allocations_in(|| lanes.count_all(&puzzles[..], limit, None, &mut counts, || false).unwrap()), 0);
    }
    let list = || lanes.list_solutions(&[Grid::EMPTY][..], 0, |_| ControlFlow::Break(()), || false).unwrap();
    assert_eq!(allocations_in(list), 0);
}
