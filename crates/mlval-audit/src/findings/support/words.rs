//! Numbers, names and flags as a message shows them.

const MOST_LISTED: usize = 6;

/// Three significant digits or more.
pub fn number(value: f64) -> String {
    match value.abs() {
        0.0 => "0".to_owned(),
        0.01..10.0 => format!("{value:.3}"),
        10.0..100.0 => format!("{value:.2}"),
        100.0..1e3 => format!("{value:.1}"),
        1e3..1e12 => format!("{value:.0}"),
        _ => format!("{value:.2e}"),
    }
}

pub fn percent(share: f64) -> String {
    format!("{:.1}%", 100.0 * share)
}

/// `a, b and c`, cut short if there are many.
pub fn list(items: impl IntoIterator<Item = String>) -> String {
    let mut items: Vec<String> = items.into_iter().collect();
    if items.len() > MOST_LISTED {
        let rest = items.split_off(MOST_LISTED - 1).len();
        items.push(format!("{rest} more"));
    }
    match items.split_last() {
        Some((last, others)) if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        _ => items.concat(),
    }
}

pub fn names(columns: &[String]) -> String {
    list(columns.iter().map(|name| format!("`{name}`")))
}

/// A flag with its value, safe to paste into a shell.
pub fn flag(name: &str, value: &str) -> String {
    // Pasted control characters would act on the line editor even between quotes.
    let quoted = match value.contains(char::is_control) {
        true => None,
        false => shlex::try_quote(value).ok(),
    };
    match quoted {
        Some(quoted) if value.starts_with('-') => format!("--{name}={quoted}"),
        Some(quoted) => format!("--{name} {quoted}"),
        None => format!("--{name} and the number of that column"),
    }
}

pub fn flags(name: &str, values: &[String]) -> String {
    let flags: Vec<String> = values
        .iter()
        .take(MOST_LISTED)
        .map(|v| flag(name, v))
        .collect();
    flags.join(" ")
}
