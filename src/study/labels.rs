//! Whether the names that a user chose come back from the tables as they went in.

use std::collections::BTreeMap;

use sleuthsim_games::{InputError, Value, names};

use crate::error::refuse;
use crate::render::inert;
use crate::spec::{Experiment, Method};

const ADVICE: &str = "rename it, or read the tables as docs/output.md shows";
/// What pandas takes for a missing value, besides `nan`.
const MISSING: [&str; 10] =
    ["NA", "N/A", "n/a", "<NA>", "#NA", "#N/A", "NULL", "null", "None", "1.#IND"];
const FLAGS: [&str; 4] = ["true", "false", "yes", "no"];
/// DuckDB takes these for flags too, but only in a column that has nothing else.
const SHORT_FLAGS: [&str; 2] = ["t", "f"];
const MONTHS: [&str; 12] = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];

/// Refuses two names that our own tables would spell alike. Gives warnings of those that pandas,
/// DuckDB or a spreadsheet would merge or retype.
pub(crate) fn check_labels(experiment: &Experiment) -> Result<Vec<String>, InputError> {
    let bots = experiment.matchups.iter().flat_map(|matchup| &matchup.bots);
    let labels = distinct(bots.map(|bot| bot.label.as_str()));
    let mut warnings = merged("labels", &labels)?;
    let is_short_flag = |label: &str| SHORT_FLAGS.iter().any(|flag| names::same(flag, label));
    // A comparison has a column for each of its bots.
    let stands_alone = matches!(experiment.method, Method::Compare { .. })
        || labels.iter().all(|label| is_short_flag(label));
    for label in labels {
        let short_flag = (stands_alone && is_short_flag(label)).then_some("true or false");
        if let Some(kind) = retyped(label).or(short_flag) {
            warnings.push(format!(
                "pandas, DuckDB or a spreadsheet may read the label `{label}` as {kind}; {ADVICE}"
            ));
        }
    }
    if let Method::Sweep { keys } = &experiment.method {
        for (place, key) in keys.iter().enumerate() {
            let values = experiment.matchups.iter().map(|matchup| &matchup.cell[place]);
            let texts = values.filter_map(|value| match value {
                Value::Text(text) => Some(text.as_str()),
                _ => None,
            });
            warnings.extend(merged(&format!("values of `{key}`"), &distinct(texts))?);
        }
    }
    Ok(warnings)
}

fn distinct<'a>(texts: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
    let mut seen = std::collections::BTreeSet::new();
    texts.filter(|text| seen.insert(*text)).collect()
}

fn merged(what: &str, texts: &[&str]) -> Result<Vec<String>, InputError> {
    let (mut written, mut read, mut warnings) = (BTreeMap::new(), BTreeMap::new(), Vec::new());
    for &text in texts {
        let pair = |other| format!("`{}` and `{}`", names::excerpt(other), names::excerpt(text));
        if let Some(other) = written.insert(inert(text), text) {
            refuse!(
                "the {what} {} would be the same in the tables, where an apostrophe keeps a \
                 spreadsheet from seeing a formula; rename one",
                pair(other)
            );
        }
        // Spreadsheets look up and group text without regard to its case.
        let folded = names::visible(text).to_lowercase();
        let key = folded.parse::<f64>().map_or(folded, |number| (number + 0.0).to_string());
        if let Some(other) = read.insert(key, text) {
            warnings.push(format!(
                "pandas, DuckDB or a spreadsheet may take the {what} {} for one; rename one",
                pair(other)
            ));
        }
    }
    Ok(warnings)
}

/// What a reader that guesses types may take `label` for, if not for text.
fn retyped(label: &str) -> Option<&'static str> {
    let lower = label.to_ascii_lowercase();
    let is_number = |text: &str| text.parse::<f64>().is_ok();
    let in_radix = |prefix, radix| {
        lower.strip_prefix(prefix).is_some_and(|digits| u64::from_str_radix(digits, radix).is_ok())
    };
    let figure = lower.trim_matches(['$', '£', '€', '%', '(', ')']);
    if MISSING.contains(&label) || lower.parse().is_ok_and(f64::is_nan) {
        Some("a missing value")
    } else if FLAGS.contains(&lower.as_str()) {
        Some("true or false")
    } else if is_number(figure) || in_radix("0x", 16) || in_radix("0b", 2) {
        Some("a number")
    } else {
        is_date(&lower).then_some("a date")
    }
}

/// Such as `2024-01-02`, `1/2` or `mar1`.
fn is_date(lower: &str) -> bool {
    let is_digits = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
    let parts: Vec<_> = lower.split(['-', '/', '.']).collect();
    let word = lower.trim_matches(|letter: char| letter.is_ascii_digit() || "-/".contains(letter));
    let has_month = word.len() >= 3 && MONTHS.iter().any(|month| month.starts_with(word));
    lower == "epoch"
        || (2..=3).contains(&parts.len()) && parts.into_iter().all(is_digits)
        || has_month && lower.contains(|letter: char| letter.is_ascii_digit())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_label_that_a_reader_would_retype_is_known_by_its_kind() {
        for (kind, labels) in [
            ("a number", "1.10 007 1e3 -2 inf 0x1F 50% $5"),
            ("true or false", "yes No TRUE"),
            ("a missing value", "NA None null NaN"),
            ("a date", "2024-01-02 1/2 1-2 1.2.3 MAR1 1-Sept"),
        ] {
            labels.split(' ').for_each(|label| assert_eq!(retyped(label), Some(kind), "{label}"));
        }
        for label in "a v1.1 none na may mark1 1a e 1_000 bayes:nerve=0.3 exec:./bot -".split(' ') {
            assert_eq!(retyped(label), None, "{label}");
        }
    }
}
