//! Rows that are small images, and turning a drawing into one more of them.

use serde::Serialize;

use crate::math::View;

/// A pixel's ink is counted on this many dots across and down, as that of the built-in digits was.
const DOTS: usize = 4;
/// How many images are measured.
const SAMPLE: usize = 200;
/// A narrow drawing is widened by at most this factor, so that a 1 stays a 1.
const MOST_WIDENING: f64 = 1.2;
/// A flat drawing is heightened by at most this factor.
const MOST_HEIGHTENING: f64 = 3.0;
/// The steepest slant that is allowed for, as across ÷ down.
const MOST_SLANT: f64 = 0.6;
/// How much of the slant is taken out. Some of it belongs to the figure, as in a 7.
const STRAIGHTENING: f64 = 0.7;

/// Across, then down.
type Point = [f64; 2];
type Segment = [Point; 2];
/// The points that a pen passed through, in any one unit.
pub type Stroke = Vec<(u16, u16)>;

/// In pixels. They are listed row by row, from the top left.
#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct ImageSize {
    pub width: usize,
    pub height: usize,
}

/// How the images of a data set were written. A network only reads what looks like them.
#[derive(Clone, Debug)]
pub struct ImageStyle {
    size: ImageSize,
    /// The value of an empty pixel, and of a full one.
    paper: f64,
    ink: f64,
    /// The corners of the box that the ink usually fills, in dots.
    ink_box: Segment,
    /// How many dots usually have ink.
    inked_dots: usize,
}

impl ImageStyle {
    pub fn of(images: View, size: ImageSize) -> Self {
        let rows = (0..images.rows()).step_by(images.rows().div_ceil(SAMPLE));
        let sample: Vec<&[f64]> = rows.map(|row| images.row(row)).collect();
        let values = || sample.iter().flat_map(|image| image.iter().copied());
        let least = values().fold(f64::MAX, f64::min);
        let most = values().fold(f64::MIN, f64::max);
        let corner = median(sample.iter().map(|image| image[0]).collect());
        let (paper, ink) = if corner > (least + most) / 2.0 { (most, least) } else { (least, most) };
        let unmeasured = Self { size, paper, ink, ink_box: Segment::default(), inked_dots: 0 };

        let inks: Vec<Vec<f64>> = sample.iter().map(|image| unmeasured.ink_of(image)).collect();
        let boxes: Vec<Segment> = inks.iter().map(|ink| box_around(ink, size)).collect();
        let edge =
            |corner: usize, axis: usize| median(boxes.iter().map(|corners| corners[corner][axis]).collect());
        let inked_pixels = median(inks.iter().map(|ink| ink.iter().sum()).collect());
        Self {
            ink_box: [0, 1].map(|corner| [0, 1].map(|axis| DOTS as f64 * edge(corner, axis))),
            inked_dots: (inked_pixels * (DOTS * DOTS) as f64) as usize,
            ..unmeasured
        }
    }

    /// How much a pixel's value rises as it is filled.
    pub fn contrast(&self) -> f64 {
        self.ink - self.paper
    }

    /// How full each pixel is, from 0 to 1. A missing value is empty.
    pub fn ink_of(&self, image: &[f64]) -> Vec<f64> {
        let share = |value: &f64| (value - self.paper) / self.contrast();
        image
            .iter()
            .map(share)
            .map(|share| if share.is_nan() { 0.0 } else { share.clamp(0.0, 1.0) })
            .collect()
    }

    /// The drawing is set upright, scaled to the usual box, and gone over with a pen that leaves the usual
    /// amount of ink. Each pixel then counts its dots.
    pub fn image_of(&self, strokes: &[Stroke]) -> Vec<f64> {
        let ImageSize { width, height } = self.size;
        let mut image = vec![self.paper; width * height];
        let segments = upright(segments_of(strokes));
        if segments.is_empty() {
            return image;
        }
        let across = width * DOTS;
        let dots = || (0..across * height * DOTS).map(|dot| [dot % across, dot / across]);
        // The pen's radius decides how much of the box is left for its path, and the path decides the radius.
        let mut radius = 0.08 * (height * DOTS) as f64;
        let mut distances = Vec::new();
        for _ in 0..3 {
            let path = self.fitted(&segments, radius);
            distances = dots().map(|dot| distance(dot.map(|at| at as f64 + 0.5), &path)).collect();
            radius = nth_least(distances.clone(), self.inked_dots);
        }
        for ([x, y], _) in dots().zip(distances).filter(|&(_, distance)| distance <= radius) {
            image[y / DOTS * width + x / DOTS] += self.contrast() / (DOTS * DOTS) as f64;
        }
        image
    }

    fn fitted(&self, segments: &[Segment], radius: f64) -> Vec<Segment> {
        let [from, to] = self.ink_box;
        let along = |axis: usize| segments.iter().flatten().map(move |point| point[axis]);
        let least = [0, 1].map(|axis| along(axis).fold(f64::MAX, f64::min));
        let most = [0, 1].map(|axis| along(axis).fold(f64::MIN, f64::max));
        let room = |axis: usize| (to[axis] - from[axis] - 2.0 * radius).max(1.0);
        let [wide, tall] = [0, 1].map(|axis| room(axis) / (most[axis] - least[axis]).max(1.0));
        let scale = [wide.min(MOST_WIDENING * tall), tall.min(MOST_HEIGHTENING * wide)];
        let place = |point: Point| {
            [0, 1].map(|axis| {
                (point[axis] - (least[axis] + most[axis]) / 2.0) * scale[axis] + (from[axis] + to[axis]) / 2.0
            })
        };
        segments.iter().map(|segment| segment.map(place)).collect()
    }
}

fn nth_least(mut values: Vec<f64>, place: usize) -> f64 {
    values.sort_by(f64::total_cmp);
    values[place.min(values.len() - 1)]
}

fn median(values: Vec<f64>) -> f64 {
    let middle = values.len() / 2;
    nth_least(values, middle)
}

/// The box around an image's ink, in pixels. An edge lies as far into its pixel as that pixel is full.
fn box_around(ink: &[f64], ImageSize { width, height }: ImageSize) -> Segment {
    let mut fullest = [vec![0.0_f64; width], vec![0.0; height]];
    for (pixel, &share) in ink.iter().enumerate() {
        for (line, place) in fullest.iter_mut().zip([pixel % width, pixel / width]) {
            line[place] = line[place].max(share);
        }
    }
    let [across, down] = fullest.map(|line| {
        let first = line.iter().position(|&share| share > 0.0).unwrap_or(0);
        let last = line.iter().rposition(|&share| share > 0.0).unwrap_or(line.len() - 1);
        (first as f64 + 1.0 - line[first], last as f64 + line[last])
    });
    [[across.0, down.0], [across.1, down.1]]
}

/// A stroke of one point is a segment of no length.
fn segments_of(strokes: &[Stroke]) -> Vec<Segment> {
    let point = |&(x, y): &(u16, u16)| [f64::from(x), f64::from(y)];
    let of_stroke = |stroke: &Stroke| -> Vec<Segment> {
        let before = stroke.first().into_iter().chain(stroke);
        before.zip(stroke).map(|(from, to)| [point(from), point(to)]).collect()
    };
    strokes.iter().flat_map(of_stroke).collect()
}

/// Shears the drawing to take out most of its slant, which is the least-squares slope of across on down.
fn upright(segments: Vec<Segment>) -> Vec<Segment> {
    let [mut length, mut x, mut y, mut xy, mut yy] = [0.0; 5];
    for [from, to] in &segments {
        let [dx, dy] = [to[0] - from[0], to[1] - from[1]];
        let [middle_x, middle_y] = [from[0] + dx / 2.0, from[1] + dy / 2.0];
        let weight = (dx * dx + dy * dy).sqrt();
        length += weight;
        x += weight * middle_x;
        y += weight * middle_y;
        // Along a segment, the mean of a product is that at its middle, plus a twelfth of that of its sides.
        xy += weight * (middle_x * middle_y + dx * dy / 12.0);
        yy += weight * (middle_y * middle_y + dy * dy / 12.0);
    }
    let spread = yy - y * y / length;
    let slant =
        if spread > length { ((xy - x * y / length) / spread).clamp(-MOST_SLANT, MOST_SLANT) } else { 0.0 };
    segments.into_iter().map(|segment| segment.map(|[x, y]| [x - STRAIGHTENING * slant * y, y])).collect()
}

fn distance([x, y]: Point, path: &[Segment]) -> f64 {
    let squared = |[from, to]: &Segment| {
        let [dx, dy] = [to[0] - from[0], to[1] - from[1]];
        let [px, py] = [x - from[0], y - from[1]];
        let along = ((px * dx + py * dy) / (dx * dx + dy * dy).max(1e-12)).clamp(0.0, 1.0);
        (px - along * dx).powi(2) + (py - along * dy).powi(2)
    };
    path.iter().map(squared).fold(f64::MAX, f64::min).sqrt()
}
