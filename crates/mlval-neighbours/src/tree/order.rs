//! Puts rows that lie close together next to each other.

/// The rows that choose the column to split along.
const SAMPLE: usize = 64;

/// An order of the rows of `cells` in which each aligned run of a power of two, from a leaf up, is a
/// cell of a k-d tree.
pub(super) fn by_halves(cells: &[f32], width: usize) -> Vec<usize> {
    let mut entries: Vec<u64> = (0..(cells.len() / width) as u64).collect();
    halve(
        cells,
        &mut entries,
        &mut vec![0.0; width],
        &mut vec![0.0; width],
    );
    entries.into_iter().map(row).collect()
}

/// An entry holds a row in its lower half, and the cell that it is sorted by in its upper.
fn row(entry: u64) -> usize {
    entry as u32 as usize
}

fn halve(cells: &[f32], entries: &mut [u64], sums: &mut [f32], squares: &mut [f32]) {
    if entries.len() <= super::GROUP {
        return;
    }
    let (column, width) = (most_varied(cells, entries, sums, squares), sums.len());
    for entry in entries.iter_mut() {
        let bits = cells[row(*entry) * width + column].to_bits();
        // Integers that compare as the floats do.
        let key = bits ^ ((bits as i32 >> 31) as u32 | 1 << 31);
        *entry = u64::from(key) << 32 | row(*entry) as u64;
    }
    let middle = entries.len().next_power_of_two() / 2;
    entries.select_nth_unstable(middle);
    let (first, second) = entries.split_at_mut(middle);
    halve(cells, first, sums, squares);
    halve(cells, second, sums, squares);
}

/// A tree that took the columns in turn would waste its depth on constant and one-hot columns.
fn most_varied(cells: &[f32], entries: &[u64], sums: &mut [f32], squares: &mut [f32]) -> usize {
    let width = sums.len();
    let cells_of = |&entry: &u64| &cells[row(entry) * width..][..width];
    let sample = entries.iter().step_by(entries.len().div_ceil(SAMPLE));
    let (first, count) = (cells_of(&entries[0]), sample.len() as f32);
    sums.fill(0.0);
    squares.fill(0.0);
    for cells in sample.map(cells_of) {
        for column in 0..width {
            let offset = cells[column] - first[column];
            sums[column] += offset;
            squares[column] += offset * offset;
        }
    }
    let spread = |column: usize| squares[column] - sums[column] * sums[column] / count;
    (1..width).fold(0, |best, c| if spread(c) > spread(best) { c } else { best })
}
