//! One puzzle's candidates.

/// The set of digits that each cell may still hold, in reading order. The padding after the last cell is the kernel's.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Board<const N: usize>(pub [u16; N]);

impl<const N: usize> Board<N> {
    pub const EMPTY: Board<N> = Board([0; N]);

    /// The first cell with more than one candidate.
    pub fn first_open_cell(&self) -> usize {
        // Thirty-two at a time, with no branch among them. The compiler makes a few vector steps of it.
        let in_run = |(run, cells): (usize, &[u16; 32])| {
            let key = |(&set, i): (&u16, i16)| if set & set.wrapping_sub(1) == 0 { 32 } else { i };
            let first = cells.iter().zip(0..32).map(key).fold(32, i16::min);
            (first < 32).then(|| run * 32 + first as usize)
        };
        self.0.as_chunks().0.iter().enumerate().find_map(in_run).expect("an unsolved board has an open cell")
    }
}
