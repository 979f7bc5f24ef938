//! The way out of a cliff: a search that keeps failing for one local reason while it guesses somewhere else.

/// Early restarts are cheap, and cut off the rare run that would be very long.
const FIRST_RESTART: u64 = 20;

/// Weighs each cell by the dead ends that followed a guess in it, guesses in heavy cells first, and restarts now
/// and then so that those come at the top of the tree.
#[derive(Clone)]
pub(super) struct Learner<const N: usize> {
    weights: [u32; N],
    last_cell: usize,
    restarts: u32,
    /// It grows, so that the search is sure to end.
    pub budget: u64,
}

impl<const N: usize> Learner<N> {
    pub const NEW: Learner<N> = Learner { weights: [1; N], last_cell: 0, restarts: 0, budget: FIRST_RESTART };

    pub fn blame_last_guess(&mut self) {
        self.weights[self.last_cell] = self.weights[self.last_cell].saturating_add(1);
    }

    pub fn restart(&mut self) {
        self.restarts = self.restarts.wrapping_add(1);
        self.budget = self.budget.saturating_add(self.budget / 8);
        // Halving lets cells that were never tried catch up with those that took the blame by chance.
        for weight in &mut self.weights {
            *weight = weight.div_ceil(2);
        }
    }

    /// The cell with the fewest candidates for its weight, and a digit. Ties fall differently after each restart.
    pub fn choose(&mut self, cells: &[u16]) -> (usize, u16) {
        let scatter = |cell: usize| {
            let mixed = (cell as u32 + (cells.len() as u32).wrapping_mul(self.restarts)).wrapping_mul(0x9e37_79b1);
            (mixed ^ mixed >> 15).wrapping_mul(0x85eb_ca6b) >> 16
        };
        let merit =
            |&(cell, count): &(usize, u32)| (u64::from(self.weights[cell]) * 2520 / u64::from(count), scatter(cell));
        let (cell, count) = open_cells(cells).max_by_key(merit).expect("an unsolved board has an open cell");
        let digit = crate::grid::set_bits(cells[cell]).nth((scatter(cell + 1) % count) as usize);
        self.last_cell = cell;
        (cell, 1 << digit.expect("a cell has as many digits as it counts"))
    }
}

/// The cells with more than one candidate, and how many each has.
fn open_cells(cells: &[u16]) -> impl Iterator<Item = (usize, u32)> {
    let is_open = |&(_, &set): &(usize, &u16)| set & set.wrapping_sub(1) != 0;
    cells.iter().enumerate().filter(is_open).map(|(cell, set)| (cell, set.count_ones()))
}
