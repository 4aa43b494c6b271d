use crate::Error;

const LEAST_SIMILARITY: f64 = 0.5;
const MOST_LISTED: usize = 12;
const LONGEST_SHOWN: usize = 60;

/// The known name that `wanted` is most likely a misspelling of, if any is close.
///
/// ```
/// use mlval_data::nearest_name;
/// assert_eq!(nearest_name("speceis", ["island", "species"]), Some("species"));
/// assert_eq!(nearest_name("weight", ["island", "species"]), None);
/// ```
pub fn nearest_name<'a>(wanted: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let wanted = wanted.to_lowercase();
    let similarity = |name: &str| {
        let name = name.to_lowercase();
        let by_edits = strsim::normalized_damerau_levenshtein(&wanted, &name);
        let is_part = wanted.len() >= 3 && name.contains(&wanted);
        by_edits + if is_part { LEAST_SIMILARITY } else { 0.0 }
    };
    known
        .into_iter()
        .map(|name| (name, similarity(name)))
        .filter(|&(_, similarity)| similarity >= LEAST_SIMILARITY)
        .reduce(|best, next| if next.1 > best.1 { next } else { best })
        .map(|(name, _)| name)
}

/// The error for a name that is not among `known`.
pub(crate) fn unknown<'a>(
    what: &'static str,
    name: &str,
    known: impl Iterator<Item = &'a str> + Clone,
) -> Error {
    let hint = match nearest_name(name, known.clone()) {
        Some(nearest) => format!("did you mean {}?", quoted(nearest)),
        None => format!("choose from {}", listed(known)),
    };
    let name = name.to_owned();
    Error::Unknown { what, name, hint }
}

/// The first few names, for a message.
pub(crate) fn listed<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    let mut names = names.into_iter();
    let shown: Vec<String> = names.by_ref().take(MOST_LISTED).map(quoted).collect();
    match names.count() {
        0 => shown.join(", "),
        rest => format!("{} and {rest} more", shown.join(", ")),
    }
}

/// Someone else's text, made short and safe to print on one line.
pub(crate) fn quoted(text: &str) -> String {
    format!("`{}`", printable(text))
}

fn printable(text: &str) -> String {
    let mut shown = String::new();
    for (index, c) in text.chars().enumerate() {
        if index == LONGEST_SHOWN {
            shown.push_str("...");
            break;
        } else if c.is_control() {
            shown.extend(c.escape_default());
        } else {
            shown.push(c);
        }
    }
    shown
}

/// Text as the value of a flag, in a form that can be pasted into a shell.
pub(crate) fn argument(text: &str) -> String {
    let is_plain = |c: char| c.is_alphanumeric() || "_-./".contains(c);
    let shown = printable(text);
    if text.chars().all(is_plain) {
        shown
    } else {
        format!("'{}'", shown.replace('\'', r"'\''"))
    }
}
