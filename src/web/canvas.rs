//! Drawing a chart on a canvas.

use plotters::prelude::IntoDrawingArea;
use plotters_canvas::CanvasBackend;
use tsify::Ts;
use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;

use super::convert::{Thrown, to_js};
use crate::plot::{Axis, AxisSpec, Chart, Line, Placed, Tick};

#[wasm_bindgen]
pub struct ChartAxis(AxisSpec);

#[wasm_bindgen]
impl ChartAxis {
    #[wasm_bindgen(constructor)]
    pub fn new(low: i32, high: i32, covers: Vec<f64>, log: bool, whole: bool, ticks: usize) -> Self {
        Self(AxisSpec { pixels: [low, high], covers, log, whole, ticks })
    }
}

#[wasm_bindgen]
pub struct CanvasChart(Chart);

#[wasm_bindgen]
impl CanvasChart {
    #[wasm_bindgen(constructor)]
    pub fn new(x: ChartAxis, y: ChartAxis, grid: u32) -> Self {
        Self(Chart { x: x.0, y: y.0, grid, lines: Vec::new() })
    }

    /// `points` is x, y, x, y, ...
    pub fn line(&mut self, points: &[f64], colour: u32, width: u32, dot: u32, dash: u32) {
        let points = points.as_chunks().0.iter().map(|&[x, y]| (x, y)).collect();
        self.0.lines.push(Line { points, colour, width, dot, dash });
    }

    pub fn draw(self, canvas: HtmlCanvasElement) -> Thrown<Ts<Placed>> {
        let backend = CanvasBackend::with_canvas_object(canvas).ok_or("the canvas has no 2D context")?;
        to_js(&self.0.draw(&backend.into_drawing_area()).map_err(|_| "the chart could not be drawn")?)
    }
}

/// An axis for a chart that the page draws itself.
#[derive(serde::Serialize, tsify::Tsify)]
pub struct Scaled {
    ticks: Vec<Tick>,
    /// Where each value falls.
    places: Vec<i32>,
}

#[wasm_bindgen(js_name = ticksOf)]
pub fn ticks_of(values: Vec<f64>, low: i32, high: i32) -> Thrown<Ts<Scaled>> {
    let spec = AxisSpec { pixels: [low, high], covers: values, log: false, whole: false, ticks: 7 };
    let axis = Axis::new(&spec, &mut std::iter::empty());
    to_js(&Scaled {
        ticks: axis.ticks(),
        places: spec.covers.iter().map(|&value| axis.place(value).unwrap_or(low)).collect(),
    })
}
