//! Kernels, as functions of a squared distance or a dot product.

use pulp::Simd;

use super::measure::Measure;
use crate::series;

/// How [`Svm`](super::Svm) compares two rows x and z.
///
/// ```
/// use mlval_core::Learner;
/// use mlval_models::{Kernel, Svm};
///
/// assert_eq!(Svm::new().kernel(Kernel::Polynomial).degree(2).name(), "svm kernel=poly degree=2");
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kernel {
    /// exp(−gamma |x − z|²)
    #[default]
    Rbf,
    /// x·z
    Linear,
    /// (gamma x·z)^degree
    Polynomial,
}

impl Kernel {
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Rbf => "rbf",
            Self::Linear => "linear",
            Self::Polynomial => "poly",
        }
    }

    pub(super) fn measure(self) -> Measure {
        match self {
            Self::Rbf => Measure::Distance,
            Self::Linear | Self::Polynomial => Measure::Dot,
        }
    }
}

/// A kernel with all of its settings known.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Formula {
    Decay { gamma: f64 },
    Power { gamma: f64, degree: i32 },
}

impl Formula {
    pub fn new(kernel: Kernel, gamma: f64, degree: usize) -> Self {
        let (gamma, degree) = match kernel {
            Kernel::Rbf => return Self::Decay { gamma },
            Kernel::Linear => (1.0, 1),
            Kernel::Polynomial => (gamma, degree as i32),
        };
        Self::Power { gamma, degree }
    }

    /// No kernel value is larger, among rows whose squared norms are at most `norm`.
    pub fn largest(self, norm: f64) -> f64 {
        match self {
            Self::Decay { .. } => 1.0,
            Self::Power { gamma, degree } => (gamma * norm).powi(degree),
        }
    }

    /// Turns measures into kernel values.
    #[inline(always)]
    pub fn apply<S: Simd>(self, _: S, values: &mut [f64]) {
        match self {
            Self::Decay { gamma } => {
                for value in values {
                    *value = exp::<S>(-gamma * *value);
                }
            }
            // Only a constant power is vectorised.
            Self::Power { gamma, degree: 1 } => raise(values, gamma, 1),
            Self::Power { gamma, degree: 2 } => raise(values, gamma, 2),
            Self::Power { gamma, degree: 3 } => raise(values, gamma, 3),
            Self::Power { gamma, degree } => raise(values, gamma, degree),
        }
    }
}

#[inline(always)]
fn raise(values: &mut [f64], gamma: f64, degree: i32) {
    for value in values {
        *value = (gamma * *value).powi(degree);
    }
}

/// e^x for x ≤ 0, to 9 digits. It stops falling at e^−500, so that products with it do not
/// become subnormal, which is slow.
#[inline(always)]
fn exp<S: Simd>(x: f64) -> f64 {
    series::exp::<_, 9>(if x > -500.0 { x } else { -500.0 }, !S::IS_SCALAR)
}
