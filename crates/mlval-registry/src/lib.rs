#![doc = include_str!("../README.md")]

mod entry;
mod error;
mod settings;
mod value;

pub use entry::{Entry, Setting, Values};
pub use error::{Error, Result};
pub use settings::{Given, Settings};
pub use value::Value;

/// Declares each line's module, exports the names on the line, and gathers the modules' `ENTRIES`.
///
/// The list can itself be a module's `ENTRIES`, so a folder may have a registry of its own.
///
/// ```text
/// register! {
///     pub static LEARNERS: [LearnerEntry] = [
///         knn::{Knn, Votes},
///         trees::*,
///     ];
/// }
/// ```
#[macro_export]
macro_rules! register {
    ($visibility:vis static $list:ident: [$entry:ty] = [$($module:ident::$names:tt,)*];) => {
        $(
            mod $module;
            pub use $module::$names;
        )*

        #[doc(hidden)]
        $visibility static $list: std::sync::LazyLock<Vec<$entry>> =
            std::sync::LazyLock::new(|| [$(&$module::ENTRIES[..]),*].concat());
    };
}
