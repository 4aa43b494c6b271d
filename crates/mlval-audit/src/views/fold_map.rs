use mlval_data::RowFacts;
use mlval_split::Splits;

use super::spaced;

const MOST_SPLITS: usize = 12;
const MOST_ROWS: usize = 100;

/// What a split does with a row.
///
/// ```
/// use mlval_audit::views::{FoldMap, Role};
///
/// # let (data, knn) = (mlval_data::demo::iris(), mlval_models::Knn::new(5));
/// # let evaluation = mlval_core::cross_validate(&knn, &data)?;
/// let map = FoldMap::new(evaluation.splits(), data.facts());
/// assert!(!map.roles[0].contains(&Role::Valid));
/// # Ok::<(), mlval_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// Fits on it.
    Train,
    /// Chooses between candidates on it.
    Valid,
    /// Scores on it.
    Test,
    /// Nothing.
    Unused,
}

/// How the rows of a [`FoldMap`] are ordered.
///
/// ```
/// use mlval_audit::views::{FoldMap, Order};
///
/// # let (data, knn) = (mlval_data::demo::iris(), mlval_models::Knn::new(5));
/// # let evaluation = mlval_core::cross_validate(&knn, &data)?;
/// let map = FoldMap::new(evaluation.splits(), data.facts());
/// assert_ne!(map.order, Order::Time);
/// # Ok::<(), mlval_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    /// As in the data set.
    Row,
    /// Group by group.
    Group,
    /// From the earliest to the latest.
    Time,
}

/// The roles of up to 100 evenly spaced rows in the first twelve splits.
///
/// ```
/// use mlval_audit::views::{FoldMap, Role};
///
/// let data = mlval_data::demo::iris();
/// let evaluation = mlval_core::cross_validate(&mlval_models::Baseline, &data)?;
/// let map = FoldMap::new(evaluation.splits(), data.facts());
/// assert_eq!(map.roles.iter().filter(|split| split[0] == Role::Test).count(), 1);
/// # Ok::<(), mlval_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct FoldMap {
    /// For each split, the role of each row that is shown.
    pub roles: Vec<Vec<Role>>,
    /// By time where there are times, else by group where there are groups.
    pub order: Order,
}

impl FoldMap {
    /// `facts` are those of the rows that were split.
    pub fn new(splits: &Splits, facts: &RowFacts) -> Self {
        let mut rows: Vec<usize> = (0..splits.rows()).collect();
        let order = match (&facts.times, &facts.groups) {
            (Some(times), _) if times.len() == rows.len() => {
                rows.sort_by(|&a, &b| times[a].total_cmp(&times[b]));
                Order::Time
            }
            (_, Some(groups)) if groups.len() == rows.len() => {
                rows.sort_by_key(|&row| groups[row]);
                Order::Group
            }
            _ => Order::Row,
        };
        let shown = spaced(&rows, MOST_ROWS);
        let roles = splits.iter().take(MOST_SPLITS).map(|split| {
            let lists = [
                (split.test, Role::Test),
                (split.valid, Role::Valid),
                (split.train, Role::Train),
            ];
            let role = |row| {
                lists
                    .iter()
                    .find(|(list, _)| list.binary_search(row).is_ok())
            };
            (shown
                .iter()
                .map(|row| role(row).map_or(Role::Unused, |found| found.1)))
            .collect()
        });
        Self {
            roles: roles.collect(),
            order,
        }
    }
}
