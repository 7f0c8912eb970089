//! The ranges that axes cover. They change rarely, so that a step is seen to move the point and not the picture.

use crate::explain::PlaneWindow;

pub type Range = (f64, f64);

/// Nothing is drawn further out than this, so a range's width is always finite.
const FARTHEST: f64 = 1e150;

impl PlaneWindow {
    pub(super) fn of((left, right): Range, (bottom, top): Range) -> Self {
        Self { left, right, bottom, top }
    }

    pub(super) fn across(self) -> Range {
        (self.left, self.right)
    }

    pub(super) fn up(self) -> Range {
        (self.bottom, self.top)
    }

    /// `columns` × `rows` points from corner to corner, a row at a time from the top left.
    pub(super) fn grid(self, columns: usize, rows: usize) -> impl Iterator<Item = [f64; 2]> {
        spread((self.top, self.bottom), rows)
            .flat_map(move |y| spread(self.across(), columns).map(move |x| [x, y]))
    }
}

/// Evenly spaced values, with both ends.
pub fn spread((first, last): Range, count: usize) -> impl Iterator<Item = f64> + Clone {
    (0..count).map(move |place| first + (last - first) * place as f64 / (count - 1) as f64)
}

/// From the least of the values to the greatest, with a share of that distance more at each end.
pub fn around(values: impl IntoIterator<Item = f64>, margin: f64) -> Range {
    let drawn = values.into_iter().filter(|value| value.abs() < FARTHEST);
    let (least, most) = drawn.fold((f64::MAX, f64::MIN), |(least, most), x| (least.min(x), most.max(x)));
    if least > most {
        return (-1.0, 1.0);
    }
    let is_flat = most - least <= 1e-9 * most.abs();
    let room = if is_flat { most.abs().max(1.0) } else { margin * (most - least) };
    (least - room, most + room)
}

pub fn doubled((low, high): Range) -> Range {
    let half = (high - low) / 2.0;
    (low - half, high + half)
}

/// Whether doubling the range would bring a value nearer to being seen.
pub fn misses((low, high): Range, value: f64) -> bool {
    (value < low || value > high) && high - low < FARTHEST
}

/// Doubled about its middle until it holds the value.
pub fn holding(mut range: Range, value: f64) -> Range {
    while misses(range, value) {
        range = doubled(range);
    }
    range
}
