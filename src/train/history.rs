//! The costs of a run, thinned so that memory stays bounded.

use serde::{Deserialize, Serialize};

/// How many points a series keeps.
pub const POINTS: usize = 512;
/// How many costs `listEvery` notes.
pub const LISTED: u32 = 21;

/// The cost at `at`, and the extremes from there to the next point: a spike survives thinning.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(into = "SavedPoint", from = "SavedPoint")]
pub struct Point {
    pub at: u32,
    pub cost: f64,
    pub low: f64,
    pub high: f64,
}

/// `[at, cost, low, high]`. Five digits draw the same curve, in a link a third as long.
type SavedPoint = (u32, f64, f64, f64);

impl From<Point> for SavedPoint {
    fn from(Point { at, cost, low, high }: Point) -> Self {
        (at, five_digits(cost), five_digits(low), five_digits(high))
    }
}

impl From<SavedPoint> for Point {
    fn from((at, cost, low, high): SavedPoint) -> Self {
        Self { at, cost, low, high }
    }
}

fn five_digits(number: f64) -> f64 {
    let scale = 10f64.powi(4 - number.abs().log10().floor().max(-300.0) as i32);
    if (1.0..1e300).contains(&scale) { (number * scale).round() / scale } else { number }
}

/// The cost of all training rows at a step.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(missing_as_null))]
pub struct ListedCost {
    pub step: u32,
    pub cost: f64,
}

/// The smallest power of two that leaves at most `count` multiples of itself in 0 to `end`.
#[inline(always)]
pub fn spacing(end: u32, count: usize) -> u32 {
    (end / count as u32 + 1).next_power_of_two()
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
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

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct History {
    /// At n: the cost of the batch that update n + 1 used, before that update.
    pub updates: Series,
    /// At n: the mean cost of the batches of epoch n + 1.
    pub epochs: Series,
    /// At n: the cost of the test rows after n epochs, unless working it out would stall a frame.
    pub tests: Series,
    /// The cost of all training rows, at the steps that `listEvery` names.
    pub listed: Vec<ListedCost>,
}

impl History {
    fn series(&self) -> [&[Point]; 3] {
        [&self.updates.0, &self.epochs.0, &self.tests.0]
    }

    pub(super) fn bytes(&self) -> usize {
        self.series().into_iter().map(size_of_val).sum()
    }

    /// Whether a run could have recorded it.
    pub(super) fn is_sound(&self) -> bool {
        let is_sound =
            |points: &[Point]| points.len() <= 2 * POINTS && points.is_sorted_by_key(|point| point.at);
        self.series().into_iter().all(is_sound) && self.listed.len() <= 100 * LISTED as usize
    }

    pub fn cut(&mut self, step: u32, epoch: u32) {
        self.updates.cut(step);
        self.epochs.cut(epoch);
        self.tests.cut(epoch + 1);
    }
}
