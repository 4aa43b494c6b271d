//! A number for each unit of each layer, for a block of rows.

use faer::{MatMut, MatRef};

/// The numbers in a cache line.
const LINE: usize = 16;

/// One layer's numbers, row after row. As a matrix, it has a column for each row of data.
pub(super) struct Layer {
    buffer: Vec<f32>,
    /// Where the first cache line begins.
    start: usize,
    units: usize,
    stride: usize,
}

impl Layer {
    /// Layers of the given `sizes`. Each but the last has a further unit that is always 1, so that
    /// the next layer's biases take part in its matrix products, and is padded to whole cache lines.
    pub fn stack(sizes: &[usize], rows: usize) -> Vec<Self> {
        let layer = |(depth, &units): (usize, &usize)| {
            let is_last = depth + 1 == sizes.len();
            let stride = match is_last {
                true => units,
                false => (units + 1).next_multiple_of(LINE),
            };
            let mut buffer = vec![0.0_f32; rows * stride + LINE];
            let start = buffer.as_ptr().addr().wrapping_neg() / size_of::<f32>() % LINE;
            if !is_last {
                (0..rows).for_each(|row| buffer[start + row * stride + units] = 1.0);
            }
            Self {
                buffer,
                start,
                units,
                stride,
            }
        };
        sizes.iter().enumerate().map(layer).collect()
    }

    /// At least the numbers that [`stack`](Self::stack) holds for a layer of `units` and one row.
    pub fn room(units: f64) -> f64 {
        units + LINE as f64
    }

    pub fn row(&self, row: usize) -> &[f32] {
        &self.buffer[self.start + row * self.stride..][..self.units]
    }

    pub fn row_mut(&mut self, row: usize) -> &mut [f32] {
        &mut self.buffer[self.start + row * self.stride..][..self.units]
    }

    /// The first `rows` rows, with their padding.
    pub fn padded(&self, rows: usize) -> &[f32] {
        &self.buffer[self.start..][..rows * self.stride]
    }

    pub fn padded_mut(&mut self, rows: usize) -> &mut [f32] {
        &mut self.buffer[self.start..][..rows * self.stride]
    }

    pub fn matrix(&self, rows: usize) -> MatRef<'_, f32> {
        self.whole(rows).subrows(0, self.units)
    }

    /// With the unit that is always 1.
    pub fn extended(&self, rows: usize) -> MatRef<'_, f32> {
        self.whole(rows).subrows(0, self.units + 1)
    }

    pub fn matrix_mut(&mut self, rows: usize) -> MatMut<'_, f32> {
        let (units, stride) = (self.units, self.stride);
        MatMut::from_column_major_slice_mut(self.padded_mut(rows), stride, rows)
            .subrows_mut(0, units)
    }

    fn whole(&self, rows: usize) -> MatRef<'_, f32> {
        MatRef::from_column_major_slice(self.padded(rows), self.stride, rows)
    }
}
