//! The parameter `average`, which many metrics share.

use super::{Built, Parameter, Parameters, plain};
use crate::family::ranking::{Area, Scheme, WithScheme};
use crate::family::rate::{Averaged, Rate};
use crate::{Average, Metric};

pub(crate) const AVERAGE: Parameter = Parameter::new(
    "average",
    "macro, micro or weighted (none for two classes, else macro)",
);

pub(crate) fn averaged(rate: impl Rate, parameters: &Parameters<'_>) -> Built {
    match parameters.choice(AVERAGE.name, &Average::NAMED)? {
        Some(average) => plain(Averaged(rate, average)),
        None => plain(rate),
    }
}

pub(crate) fn with_scheme(
    area: impl Area + Metric + 'static,
    schemes: &[(&str, Scheme)],
    parameters: &Parameters<'_>,
) -> Built {
    match parameters.choice(AVERAGE.name, schemes)? {
        Some(scheme) => plain(WithScheme(area, scheme)),
        None => plain(area),
    }
}
