//! Percentile bootstrap over cases. Edges of one case stand and fall together, so they are not drawn one by one.

use callscope_ir::Order;

use super::summary::ratios;
use crate::output::report::figures::points;
use crate::wire::{Interval, Mean, Ratios, Tally};

pub(crate) const RESAMPLES: usize = 2000;
/// Fixed, so that a result repeats, and each column gets the same draws.
const SEED: u64 = 1;

/// Of precision and of recall.
pub(super) fn intervals(cases: &[Tally], mean: Mean) -> [Option<Interval>; 2] {
    if cases.len() < 2 {
        return [None, None];
    }
    let mut random = fastrand::Rng::with_seed(SEED);
    let mut draw = || Vec::from_iter(cases.iter().map(|_| cases[random.u32(..cases.len() as u32) as usize]));
    let samples = Vec::from_iter((0..RESAMPLES).map(|_| ratios(&draw(), mean)));
    let interval = |ratio: fn(&Ratios) -> Option<f64>| {
        let mut values = Vec::from_iter(samples.iter().filter_map(ratio));
        values.order_by(f64::total_cmp);
        let tail = values.len() / 40;
        let (low, high) = (*values.get(tail)?, values[values.len() - 1 - tail]);
        Some(Interval { low, high, written: format!("{}–{}", points(Some(low)), points(Some(high))) })
    };
    [interval(|ratios| ratios.precision), interval(|ratios| ratios.recall)]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_interval_is_that_of_the_binomial_where_each_case_has_one_edge() {
        let cases = Vec::from_iter((0..400).map(|case| Tally::new(case % 2, 0, 1 - case % 2)));
        let [Some(precision), Some(recall)] = intervals(&cases, Mean::Pooled) else { panic!() };
        assert_eq!(precision.written, "100.0–100.0");
        // 0.5 ± 1.96 × √(0.25 / 400)
        assert!((recall.low - 0.451).abs() < 0.006 && (recall.high - 0.549).abs() < 0.006, "{recall:?}");
    }
}
