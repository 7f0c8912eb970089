//! Dense row-major matrices.

use std::ops::Range;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Matrix {
    rows: usize,
    columns: usize,
    /// `values.len() == rows * columns` always holds: the kernels rely on it.
    values: Vec<f64>,
}

/// A borrowed matrix, of which the same holds.
#[derive(Clone, Copy, Debug)]
pub struct View<'a> {
    rows: usize,
    columns: usize,
    values: &'a [f64],
}

impl Matrix {
    pub fn zeros(rows: usize, columns: usize) -> Self {
        Self { rows, columns, values: vec![0.0; rows * columns] }
    }

    /// `values` holds one row after another.
    pub fn from_values(columns: usize, mut values: Vec<f64>) -> Self {
        let rows = values.len().checked_div(columns).unwrap_or(0);
        values.truncate(rows * columns);
        Self { rows, columns, values }
    }

    pub fn from_fn(rows: usize, columns: usize, mut entry: impl FnMut(usize, usize) -> f64) -> Self {
        let values = (0..rows * columns).map(|place| entry(place / columns, place % columns)).collect();
        Self { rows, columns, values }
    }

    pub fn transposed(&self) -> Self {
        Self::from_fn(self.columns, self.rows, |row, column| self.row(column)[row])
    }

    #[inline(always)]
    pub fn rows(&self) -> usize {
        self.rows
    }

    #[inline(always)]
    pub fn columns(&self) -> usize {
        self.columns
    }

    #[inline(always)]
    pub fn set_rows(&mut self, rows: usize) {
        self.rows = rows;
        self.values.resize(rows * self.columns, 0.0);
    }

    #[inline(always)]
    pub fn values(&self) -> &[f64] {
        &self.values
    }

    #[inline(always)]
    pub fn as_one_column(&self) -> View<'_> {
        View::new(self.values().len(), 1, self.values())
    }

    #[inline(always)]
    pub fn values_mut(&mut self) -> &mut [f64] {
        &mut self.values
    }

    #[inline(always)]
    pub fn view(&self) -> View<'_> {
        View { rows: self.rows, columns: self.columns, values: self.values() }
    }

    #[inline(always)]
    pub fn row(&self, row: usize) -> &[f64] {
        self.view().row(row)
    }

    #[inline(always)]
    pub fn row_mut(&mut self, row: usize) -> &mut [f64] {
        &mut self.values[row * self.columns..][..self.columns]
    }

    /// Becomes the given rows of `source`, in the given order.
    pub fn gather(&mut self, source: &Matrix, order: &[usize]) {
        self.columns = source.columns;
        self.set_rows(order.len());
        for (to, &from) in order.iter().enumerate() {
            self.row_mut(to).copy_from_slice(source.row(from));
        }
    }
}

impl<'a> View<'a> {
    #[inline(always)]
    pub fn new(rows: usize, columns: usize, values: &'a [f64]) -> Self {
        Self { rows, columns, values: &values[..rows * columns] }
    }

    #[inline(always)]
    pub fn rows(self) -> usize {
        self.rows
    }

    #[inline(always)]
    pub fn columns(self) -> usize {
        self.columns
    }

    #[inline(always)]
    pub fn values(self) -> &'a [f64] {
        self.values
    }

    #[inline(always)]
    pub fn row(self, row: usize) -> &'a [f64] {
        &self.values[row * self.columns..][..self.columns]
    }

    #[inline(always)]
    pub fn slice(self, rows: Range<usize>) -> Self {
        Self::new(rows.len(), self.columns, &self.values[rows.start * self.columns..])
    }

    pub fn column(self, column: usize) -> impl Iterator<Item = f64> + Clone + 'a {
        self.values.iter().skip(column).step_by(self.columns).copied()
    }
}

impl serde::Serialize for Matrix {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq((0..self.rows).map(|row| self.row(row)))
    }
}
