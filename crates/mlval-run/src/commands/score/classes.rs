//! Which classes there are, which is positive, and which a column of scores belongs to.

use mlval_data::{Classes, Labels, TableColumn};

use super::sheet::{Sheet, some_of};
use crate::{Error, Result};

/// More labels than this are ids or measurements.
const MOST_CLASSES: usize = 5000;
/// What tools put before a class's name to head its probabilities.
const PREFIXES: [&str; 6] = [".pred", "p", "pr", "prob", "proba", "probability"];
/// What `--predictions` puts between a model's name and a class's.
const OWN_PREFIX: &str = " score:";
const SEPARATORS: [char; 4] = ['_', '.', ':', ' '];

/// The truth's labels, followed by those that are only predicted.
pub fn all_labels(
    sheet: &mut Sheet<'_>,
    truth: &Labels,
    predicted: &[(TableColumn<'_>, Labels)],
) -> Result<Vec<String>> {
    let (mut names, true_ones) = (truth.levels().to_vec(), truth.levels().len());
    for (column, labels) in predicted {
        let aligned = labels.clone().aligned_to(&names);
        let shares_one = aligned
            .codes()
            .iter()
            .any(|&code| (code as usize) < true_ones);
        // One label on each side can be two classes and a model that is always wrong.
        if !shares_one && true_ones + labels.levels().len() > 2 {
            return Err(Error::Setting(format!(
                "the truth and column `{}` share no label: one has {} and the other {}; code both in the same way, or give scores with --score",
                column.name(),
                some_of(truth.levels()),
                some_of(labels.levels())
            )));
        }
        if let extra @ [_, ..] = &aligned.levels()[names.len()..] {
            sheet.notes.push(format!(
                "column `{}` predicts {}, which the truth never has; those answers count as wrong",
                column.name(),
                some_of(extra)
            ));
        }
        names = aligned.levels().to_vec();
    }
    if names.len() > MOST_CLASSES {
        return Err(Error::Setting(format!(
            "the truth and the predictions have {} different labels, and at most {MOST_CLASSES} classes are scored; check --truth and --pred, or use --task regression",
            names.len()
        )));
    }
    Ok(names)
}

/// The second class of a file that shows only one.
pub fn counterpart(only: &str, positive: Option<&str>) -> String {
    let pair = |other: &str| Classes::named(&[only.to_owned(), other.to_owned()]);
    let is_new = |label: &&str| Classes::named(&[only.to_owned()]).code(label).is_err();
    let is_conventional = |other: &&str| pair(other).conventional_positive().is_some();
    let conventional = || {
        ["1", "0", "true", "false", "yes", "no"]
            .into_iter()
            .find(is_conventional)
    };
    (positive.filter(is_new).or_else(conventional))
        .map_or_else(|| format!("not {only}"), str::to_owned)
}

/// Whether a class's name is to be expected after this prefix, which ends in a separator.
fn marks_a_class(prefix: &str) -> bool {
    let word = &prefix[..prefix.len() - 1];
    PREFIXES
        .iter()
        .any(|known| known.eq_ignore_ascii_case(word))
        || prefix.ends_with(OWN_PREFIX)
}

/// The classes that columns would be named after, beside the `known` ones, and whether the names
/// alone show that they are classes and not further models.
pub fn further_classes(columns: &[TableColumn<'_>], known: &Classes) -> (Vec<String>, bool) {
    let first = columns.first().map_or("", |column| column.name());
    let mut prefixes = first.match_indices(SEPARATORS).map(|(at, _)| &first[..=at]);
    let after = |prefix: &str| {
        let endings = columns
            .iter()
            .map(|column| column.name().strip_prefix(prefix));
        let mut endings: Vec<&str> = endings.collect::<Option<_>>()?;
        endings.retain(|ending| known.code(ending).is_err());
        let is_certain = marks_a_class(prefix) || known.len() > 2;
        (columns.len() == known.len() + endings.len() && (is_certain || columns.len() > 2))
            .then(|| (endings.into_iter().map(str::to_owned).collect(), is_certain))
    };
    prefixes.find_map(after).unwrap_or_else(|| {
        let others = (columns.iter()).filter(|&&column| named_class(column, known).is_none());
        (
            others.map(|column| column.name().to_owned()).collect(),
            false,
        )
    })
}

/// The class that a column is named after: `cancer`, `p_cancer` or `.pred_cancer`.
///
/// Among two classes `model_1` is more likely the first model than class 1, so any other prefix
/// counts only where there are more.
pub fn named_class(column: TableColumn<'_>, classes: &Classes) -> Option<usize> {
    let name = column.name();
    let endings = (name.match_indices(SEPARATORS))
        .filter(|&(at, _)| marks_a_class(&name[..=at]) || classes.len() > 2)
        .map(|(at, _)| &name[at + 1..]);
    [name]
        .into_iter()
        .chain(endings)
        .find_map(|label| classes.code(label).ok())
}

/// The caller's choice, the conventional one, that of a named score column, or the rarer class.
pub fn positive_class(
    chosen: Option<&str>,
    classes: &Classes,
    truth: &[u32],
    scores: &[TableColumn<'_>],
) -> Result<usize> {
    if let Some(label) = chosen {
        return Ok(classes.code(label)?);
    }
    if let Some(class) = classes.conventional_positive() {
        return Ok(class);
    }
    if let Some(column) = scores
        .iter()
        .find(|&&column| named_class(column, classes).is_none())
    {
        return Err(Error::Setting(format!(
            "say which class a high `{}` stands for, with --positive and one of {}",
            column.name(),
            some_of(classes.names())
        )));
    }
    let rarer =
        || usize::from(2 * truth.iter().filter(|&&class| class == 1).count() <= truth.len());
    Ok(scores
        .first()
        .and_then(|&column| named_class(column, classes))
        .unwrap_or_else(rarer))
}
