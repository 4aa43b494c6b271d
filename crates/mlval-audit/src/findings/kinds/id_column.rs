//! A name or a row number, which a model can only memorise.

use crate::findings::support::columns::whole_column;
use crate::findings::support::numbers::distinct;
use crate::findings::support::words::{flags, list, names};
use crate::findings::{Case, Evidence};

pub fn check(case: &Case<'_>) -> Option<Evidence> {
    let (rows, kept) = (
        case.data.rows(),
        case.column_names(case.ids.iter().copied()),
    );
    let mut sentences = Vec::new();
    if !case.left_out.is_empty() {
        sentences.push(format!(
            "Left out of the features: {}, different in each of the {rows} rows, so that a model \
             could only memorise it; {} brings it back.",
            names(case.left_out),
            flags("keep", case.left_out),
        ));
    }
    if !kept.is_empty() {
        let counted = |&column: &usize| {
            let values = distinct(&whole_column(case.data, column));
            format!(
                "`{}` has {values} different values",
                case.column_name(column)
            )
        };
        sentences.push(format!(
            "{} in {rows} rows, like a name or a row number. A model can only memorise that, which \
             tells it nothing about new rows. Pass {} to leave it out.",
            list(case.ids.iter().map(counted)),
            flags("drop", &kept),
        ));
    }
    (!sentences.is_empty()).then(|| Evidence {
        message: sentences.join(" "),
        columns: [case.left_out, &kept].concat(),
    })
}
