//! Order statistics, which one disturbed round does not move.

/// At least one value, in ascending order.
pub(super) struct Sorted(Vec<f64>);

impl Sorted {
    pub fn new(mut values: Vec<f64>) -> Option<Sorted> {
        values.sort_by(f64::total_cmp);
        (!values.is_empty()).then_some(Sorted(values))
    }

    /// The least at 0 and the greatest at 1, interpolated between neighbours.
    pub fn quantile(&self, fraction: f64) -> f64 {
        let position = fraction * (self.0.len() - 1) as f64;
        let (below, above) = (self.0[position.floor() as usize], self.0[position.ceil() as usize]);
        below + (above - below) * position.fract()
    }

    /// The interquartile range over the median. One value has none.
    pub fn spread(&self) -> Option<f64> {
        (self.0.len() > 1).then(|| (self.quantile(0.75) - self.quantile(0.25)) / self.quantile(0.5))
    }
}

#[cfg(test)]
mod tests {
    use super::Sorted;

    #[test]
    fn quantiles_interpolate_between_neighbours() {
        let sorted = Sorted::new(vec![40.0, 10.0, 30.0, 20.0]).unwrap();
        assert_eq!([0.0, 0.25, 0.5, 0.75, 1.0].map(|at| sorted.quantile(at)), [10.0, 17.5, 25.0, 32.5, 40.0]);
        assert_eq!(sorted.spread(), Some(0.6));
    }

    #[test]
    fn one_value_has_no_spread() {
        assert_eq!(Sorted::new(vec![7.0]).unwrap().spread(), None);
    }
}
