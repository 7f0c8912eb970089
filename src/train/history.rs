//! The costs of a run, thinned so that memory stays bounded.

use serde::{Serialize, Serializer};

/// How many points a series keeps.
pub const POINTS: usize = 512;
/// How many costs `listEvery` notes.
pub const LISTED: u32 = 21;

/// The cost at `at`, and the extremes from there to the next point: a spike survives thinning.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Point {
    pub at: u32,
    pub cost: f64,
    pub low: f64,
    pub high: f64,
}

/// Five digits draw the same curve, in a link a third as long.
impl Serialize for Point {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let short = |x: f64| {
            let scale = 10f64.powi(4 - x.abs().log10().floor().max(-300.0) as i32);
            if (1.0..1e300).contains(&scale) { (x * scale).round() / scale } else { x }
        };
        (self.at, short(self.cost), short(self.low), short(self.high)).serialize(serializer)
    }
}

/// The smallest power of two that leaves at most `count` multiples of itself in 0 to `end`.
#[inline(always)]
pub fn spacing(end: u32, count: usize) -> u32 {
    (end / count as u32 + 1).next_power_of_two()
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct Series(pub Vec<Point>);

impl Series {
    #[inline(always)]
    pub fn record(&mut self, at: u32, cost: f64) {
        match self.0.last_mut() {
            Some(last) if !Self::keeps(at) => last.widen(cost, cost),
            _ => self.begin(at, cost),
        }
    }

    /// Whether a cost at `at` would be a point of its own.
    #[inline(always)]
    pub fn keeps(at: u32) -> bool {
        at & (spacing(at, POINTS) - 1) == 0
    }

    fn begin(&mut self, at: u32, cost: f64) {
        // An opened state may claim points that its run has yet to reach.
        self.0.truncate(self.0.partition_point(|point| point.at < at));
        if self.0.len() >= POINTS {
            let width = spacing(at, POINTS);
            self.0.dedup_by(|next, kept| {
                let merges = next.at / width == kept.at / width;
                if merges {
                    kept.widen(next.low, next.high);
                }
                merges
            });
        }
        self.0.push(Point { at, cost, low: cost, high: cost });
    }

    /// Forgets everything from `at` on. The last point's extremes may have come from there.
    fn cut(&mut self, at: u32) {
        let next = self.0.iter().find(|point| point.at >= at).map(|point| point.at);
        self.0.retain(|point| point.at < at);
        if let Some(last) = self.0.last_mut().filter(|_| next != Some(at)) {
            (last.low, last.high) = (last.cost, last.cost);
        }
    }
}

impl Point {
    #[inline(always)]
    fn widen(&mut self, low: f64, high: f64) {
        if low < self.low {
            self.low = low;
        }
        if high > self.high {
            self.high = high;
        }
    }
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct History {
    /// At n: the cost of the batch that update n + 1 used, before that update.
    pub updates: Series,
    /// At n: the mean cost of the batches of epoch n + 1.
    pub epochs: Series,
    /// At n: the cost of the test rows after n epochs, unless working it out would stall a frame.
    pub tests: Series,
    /// The cost of all training rows, at the steps that `listEvery` names.
    pub listed: Vec<(u32, f64)>,
}

impl History {
    pub fn cut(&mut self, step: u32, epoch: u32) {
        self.updates.cut(step);
        self.epochs.cut(epoch);
        self.tests.cut(epoch + 1);
    }
}
