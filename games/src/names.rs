//! Names as people type them: any letter case, `_` for `-`, stray spaces.

use crate::InputError;

/// How many known names an error lists before it cuts the list short.
const MOST_LISTED: usize = 24;
/// How much of an unknown name an error repeats.
const MOST_QUOTED: usize = 60;

fn folded(name: &str) -> impl Iterator<Item = char> + '_ {
    let plain = |letter: char| if letter == '_' { '-' } else { letter.to_ascii_lowercase() };
    name.trim().chars().map(plain)
}

/// Whether two spellings mean the same name.
pub fn same(one: &str, other: &str) -> bool {
    folded(one).eq(folded(other))
}

/// `text`, cut short enough to quote in a message.
pub fn excerpt(text: &str) -> String {
    let text = text.trim();
    match text.char_indices().nth(MOST_QUOTED) {
        Some((cut, _)) => format!("{}…", &text[..cut]),
        None => text.to_owned(),
    }
}

/// The position of `typed` among `known`.
///
/// The error reads ``unknown {kind} `{typed}` for {owner}``, then suggests the nearest name or
/// lists them all. An empty `owner` is left out.
pub fn find<'a>(
    kind: &str,
    owner: &str,
    typed: &str,
    known: impl IntoIterator<Item = &'a str> + Clone,
) -> Result<usize, InputError> {
    if let Some(position) = known.clone().into_iter().position(|name| same(name, typed)) {
        return Ok(position);
    }
    let typed = excerpt(typed);
    let owner = if owner.is_empty() { String::new() } else { format!(" for {owner}") };
    let advice = advice(&typed, &known.into_iter().collect::<Vec<_>>());
    Err(InputError::new(format!("unknown {kind} `{typed}`{owner}; {advice}")))
}

fn advice(typed: &str, known: &[&str]) -> String {
    let typed: String = folded(typed).collect();
    let distance =
        |name: &str| strsim::damerau_levenshtein(&typed, &folded(name).collect::<String>());
    let nearest = known.iter().map(|name| (distance(name), name)).min_by_key(|&(edits, _)| edits);
    match nearest {
        None => "there are none".to_owned(),
        Some((edits, name)) if edits <= (name.len() / 3).clamp(1, 4) => {
            format!("did you mean `{name}`?")
        }
        Some(_) if known.len() > MOST_LISTED => format!(
            "choose from {} and {} more",
            known[..MOST_LISTED].join(", "),
            known.len() - MOST_LISTED
        ),
        Some(_) => format!("choose from {}", known.join(", ")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const BOTS: [&str; 2] = ["random", "greedy"];

    #[test]
    fn case_dashes_and_spaces_do_not_matter() {
        assert_eq!(find("game", "", " Dick_Tracy ", ["stop-thief", "dick-tracy"]), Ok(1));
    }

    #[test]
    fn a_near_miss_gets_a_suggestion() {
        let error = find("bot", "dick-tracy", "gredy", BOTS).unwrap_err();
        assert_eq!(error.to_string(), "unknown bot `gredy` for dick-tracy; did you mean `greedy`?");
    }

    #[test]
    fn a_far_miss_gets_the_list() {
        let error = find("bot", "", "alphazero", BOTS).unwrap_err();
        assert_eq!(error.to_string(), "unknown bot `alphazero`; choose from random, greedy");
    }
}
