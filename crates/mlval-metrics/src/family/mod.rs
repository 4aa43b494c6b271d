//! The mechanisms that metrics share.
//!
//! A metric implements the small trait of one family, which holds only its formula. The family
//! supplies the checks, the weights and the shortcuts, and [`implement_metric`] joins the two.

mod cells;
mod contest;
pub(crate) mod labels;
pub(crate) mod ranking;
pub(crate) mod rate;
pub(crate) mod row_loss;
pub(crate) mod tally;
pub(crate) mod variance;

use crate::Info;

pub(crate) trait Describe {
    fn describe(&self) -> Info;
}

/// Implements `Metric` with the functions of a family, and `trials` too if it is named.
macro_rules! implement_metric {
    (@groups row_loss) => {
        fn without_each_group(&self, sample: &$crate::Sample<'_>, of_row: &[u32], groups: usize) -> Option<Vec<f64>> {
            $crate::family::row_loss::without_each_group(self, sample, of_row, groups)
        }
    };
    (@groups $other:ident) => {};
    ($family:ident $(+ $trials:ident)?: $metric:ty $(where $parameter:ident: $($bound:tt)+)?) => {
        impl $(<$parameter: $($bound)+>)? $crate::Metric for $metric {
            fn info(&self) -> $crate::Info {
                $crate::family::Describe::describe(self)
            }

            fn score(&self, sample: &$crate::Sample<'_>) -> $crate::Result<f64> {
                $crate::family::$family::score(self, sample)
            }

            fn without_each_row(&self, sample: &$crate::Sample<'_>) -> Option<Vec<f64>> {
                $crate::family::$family::without_each_row(self, sample).ok()
            }

            fn resampler<'a>(&'a self, sample: &$crate::Sample<'a>) -> $crate::Result<$crate::Resampler<'a>> {
                $crate::family::$family::resampler(self, sample)
            }

            $crate::family::implement_metric!(@groups $family);

            $(fn $trials(&self, sample: &$crate::Sample<'_>) -> Option<Vec<Option<bool>>> {
                $crate::family::$family::trials(self, sample)
            })?
        }
    };
}

pub(crate) use implement_metric;
