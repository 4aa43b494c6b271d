//! One file for each command: its own flags, its examples and what it calls.

mod completions;
mod list;
mod score;
mod split;
mod tune;
mod validate;

pub use completions::Completions;
pub use list::List;
pub use score::Score;
pub use split::Split;
pub use tune::Tune;
pub use validate::Validate;
