use mlval_core::IntoLearner;
use mlval_models::{Kernel, Svm};

use super::{Input, Model};
use crate::catalogue::settings::{Given, Settings};
use crate::catalogue::{Entry, Setting};

pub(super) static MODEL: Model = Model {
    entry: Entry {
        name: "svm",
        summary: "a support vector machine, on standardised columns",
        settings: &[
            Setting::new("c", "the price of a training error (1)"),
            Setting::new(
                "gamma",
                "the scale of an rbf or poly kernel, or scale (scale)",
            ),
            Setting::new("kernel", "rbf, linear or poly (rbf)"),
            Setting::count("degree", "the power of the poly kernel (3)"),
            Setting::new("epsilon", "the error that is free in regression (0.1)").regularising(),
        ],
    },
    input: Input::Standardised,
    build: |s| {
        let kernels = [
            ("rbf", Kernel::Rbf),
            ("linear", Kernel::Linear),
            ("poly", Kernel::Polynomial),
        ];
        let gamma = s.or_default("gamma", "scale", Settings::number)?;
        let svm = Svm::new()
            .given(s.number("c")?, Svm::c)
            .given(gamma, Svm::gamma)
            .given(s.choice("kernel", &kernels)?, Svm::kernel)
            .given(s.count("degree")?, Svm::degree)
            .given(s.number("epsilon")?, Svm::epsilon);
        Ok(svm.into_learner())
    },
    default_grid: None,
};
