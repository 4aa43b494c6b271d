use mlval_audit::views::{self, Diagnostics, Order, Role};
use mlval_data::Dataset;
use mlval_report::{ClassCurves, Confusion, FoldMap, Pictures, RowRole};
use mlval_split::Splits;

pub fn pictures(found: Diagnostics, classes: &[String]) -> Pictures {
    let merged = (found.mistakes.as_ref()).is_some_and(|m| m.classes.len() < classes.len());
    let confusion = found.mistakes.map(|mistakes| {
        let mut labels: Vec<String> =
            (mistakes.classes.iter().map(|&c| classes[c].clone())).collect();
        if merged {
            labels.push(format!("({} more)", classes.len() - labels.len()));
        }
        let counts = mistakes.counts;
        Confusion { labels, counts }
    });
    let curves = found.curves.into_iter().map(|curves| ClassCurves {
        class: classes[curves.class].clone(),
        share: curves.share,
        roc: curves.roc,
        precision_recall: curves.precision_recall,
        calibration: curves.calibration,
    });
    Pictures {
        rows: found.rows,
        confusion,
        merged,
        curves: curves.collect(),
        pairs: found.pairs,
        ..Pictures::default()
    }
}

pub fn folds(splits: &Splits, data: &Dataset) -> FoldMap {
    let map = views::FoldMap::new(splits, data.facts());
    let role = |role: &Role| match role {
        Role::Train => Some(RowRole::Train),
        Role::Valid => Some(RowRole::Valid),
        Role::Test => Some(RowRole::Test),
        Role::Unused => None,
    };
    let order = match map.order {
        Order::Row => "as in the data",
        Order::Group => "group by group",
        Order::Time => "from earliest to latest",
    };
    FoldMap {
        roles: (map
            .roles
            .iter()
            .map(|split| split.iter().map(role).collect()))
        .collect(),
        order: order.to_owned(),
        splits: splits.len(),
        rows: splits.rows(),
    }
}
