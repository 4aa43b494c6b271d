//! Ways to give each row a part: a fold, or a side of a holdout.

mod groups;
mod quota;
mod strata;

pub(crate) use groups::Groups;
pub(crate) use quota::Quota;
pub(crate) use strata::Strata;
