//! Line charts, on any plotters backend. They hold no text: the page writes the labels, so that
//! numbers are formatted in one place.

mod axis;

use plotters::coord::Shift;
use plotters::prelude::{Circle, Color, DrawingArea, DrawingBackend, PathElement, RGBAColor};
use serde::Serialize;

pub use axis::{Axis, AxisSpec, Tick};

/// 0xRRGGBBAA.
type Rgba = u32;

#[derive(Clone, Debug)]
pub struct Chart {
    pub x: AxisSpec,
    pub y: AxisSpec,
    pub grid: Rgba,
    pub lines: Vec<Line>,
}

/// Sizes are in the backend's pixels.
#[derive(Clone, Debug)]
pub struct Line {
    pub points: Vec<(f64, f64)>,
    pub colour: Rgba,
    /// 0 leaves the points unjoined.
    pub width: u32,
    /// The radius of a dot on each point.
    pub dot: u32,
    /// The length of a dash. 0 is a solid line.
    pub dash: u32,
}

/// Where things were drawn, for the page to label.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(missing_as_null))]
pub struct Placed {
    pub x: Vec<Tick>,
    pub y: Vec<Tick>,
    /// Each line's last point.
    pub ends: Vec<Option<(i32, i32)>>,
}

type Drawn<B, T> = Result<T, plotters::drawing::DrawingAreaErrorKind<<B as DrawingBackend>::ErrorType>>;

fn colour(rgba: Rgba) -> RGBAColor {
    let [red, green, blue, opacity] = rgba.to_be_bytes();
    RGBAColor(red, green, blue, f64::from(opacity) / 255.0)
}

impl Chart {
    pub fn draw<B: DrawingBackend>(&self, area: &DrawingArea<B, Shift>) -> Drawn<B, Placed> {
        let points = || self.lines.iter().flat_map(|line| &line.points);
        let x = Axis::new(&self.x, &mut points().map(|point| point.0));
        let y = Axis::new(&self.y, &mut points().map(|point| point.1));
        let mut placed = Placed { x: x.ticks(), y: y.ticks(), ends: Vec::new() };
        for tick in &placed.y {
            area.draw(&PathElement::new(
                self.x.pixels.map(|x| (x, tick.at)),
                colour(self.grid).stroke_width(2),
            ))?;
        }
        for line in &self.lines {
            // A point that has no place (not finite, or 0 on a log axis) leaves a gap.
            let pixels: Vec<Option<(i32, i32)>> =
                line.points.iter().map(|point| x.place(point.0).zip(y.place(point.1))).collect();
            for run in pixels.split(Option::is_none) {
                line.draw(area, run.iter().flatten().copied().collect())?;
            }
            placed.ends.push(pixels.last().copied().flatten());
        }
        Ok(placed)
    }
}

impl Line {
    fn draw<B: DrawingBackend>(&self, area: &DrawingArea<B, Shift>, pixels: Vec<(i32, i32)>) -> Drawn<B, ()> {
        let stroke = colour(self.colour).stroke_width(self.width);
        for &pixel in pixels.iter().filter(|_| self.dot > 0) {
            area.draw(&Circle::new(pixel, self.dot, stroke.filled()))?;
        }
        match (self.width, self.dash) {
            (0, _) => Ok(()),
            (_, 0) => area.draw(&PathElement::new(pixels, stroke)),
            (_, dash) => area.draw(&plotters::element::DashedPathElement::new(pixels, dash, dash, stroke)),
        }
    }
}
