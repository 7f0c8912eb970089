//! The one place where a range is made safe. plotters hangs or panics on a range that is empty,
//! infinite or NaN, so it only ever sees a small linear one.

use plotters::coord::ranged1d::Ranged;
use plotters::coord::types::RangedCoordf64;
use serde::Serialize;

#[derive(Clone, Debug)]
pub struct AxisSpec {
    /// Where its low end and its high end are drawn.
    pub pixels: [i32; 2],
    /// Values that it covers, besides those of the lines.
    pub covers: Vec<f64>,
    /// On a log axis, sizes are drawn without their signs.
    pub log: bool,
    /// Whether ticks fall only on whole numbers.
    pub whole: bool,
    /// The most ticks that there is room for.
    pub ticks: usize,
}

#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Tick {
    pub value: f64,
    pub at: i32,
}

pub struct Axis<'a> {
    spec: &'a AxisSpec,
    /// A linear axis counts in this power of ten, and a log axis counts powers of ten.
    unit: f64,
    range: RangedCoordf64,
}

impl<'a> Axis<'a> {
    pub fn new(spec: &'a AxisSpec, values: &mut dyn Iterator<Item = f64>) -> Self {
        let positions = values.chain(spec.covers.iter().copied()).filter_map(|value| position(spec, value));
        let (low, high) = positions.fold((f64::MAX, f64::MIN), |(low, high), x| (low.min(x), high.max(x)));
        let (low, high) = if low > high { (0.0, 1.0) } else { (low, high) };
        if spec.log {
            return Self { spec, unit: 1.0, range: (low.floor()..high.ceil().max(low.floor() + 1.0)).into() };
        }
        let size = low.abs().max(high.abs());
        let unit = if size < 1e-300 { 1.0 } else { 10f64.powi(size.log10().floor() as i32) };
        let (low, high) = (low / unit, high / unit);
        Self { spec, unit, range: if high - low < 1e-6 { low..low + 1.0 } else { low..high }.into() }
    }

    pub fn place(&self, value: f64) -> Option<i32> {
        position(self.spec, value).map(|position| self.pixel(position / self.unit))
    }

    fn pixel(&self, position: f64) -> i32 {
        self.range.map(&position, self.spec.pixels.into())
    }

    pub fn ticks(&self) -> Vec<Tick> {
        let is_whole = |x: f64| (x - x.round()).abs() < 1e-6;
        let positions = self.range.key_points(self.spec.ticks.clamp(2, 20)).into_iter();
        let tick = |position: f64| {
            let value =
                if self.spec.log { 10f64.powi(position.round() as i32) } else { position * self.unit };
            let fits = if self.spec.log { is_whole(position) } else { !self.spec.whole || is_whole(value) };
            (fits && value.is_finite()).then(|| Tick { value, at: self.pixel(position) })
        };
        positions.filter_map(tick).collect()
    }
}

fn position(spec: &AxisSpec, value: f64) -> Option<f64> {
    Some(if spec.log { value.abs().log10() } else { value }).filter(|position| position.is_finite())
}
