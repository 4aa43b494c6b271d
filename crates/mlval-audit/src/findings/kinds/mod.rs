//! One file for each kind of finding. Each has a `check`.

pub(super) mod duplicate_rows;
pub(super) mod grid_edge;
pub(super) mod id_column;
pub(super) mod imbalance;
pub(super) mod no_better_than_baseline;
pub(super) mod overfit;
pub(super) mod possible_groups;
pub(super) mod shift;
pub(super) mod target_leak;
pub(super) mod test_better_than_train;
pub(super) mod time_order;
pub(super) mod underfit;
