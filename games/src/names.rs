//! Names as people type them: any letter case, `_` for `-`, stray spaces.

use crate::InputError;
pub use crate::invisible::{spelt_out, visible};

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

/// `text`, fit to quote in a message: cut short, and with its invisible characters named.
pub fn excerpt(text: &str) -> String {
    let text = text.trim();
    match text.char_indices().nth(MOST_QUOTED) {
        Some((cut, _)) => spelt_out(&text[..cut]) + "…",
        None => spelt_out(text),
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
    let owner = if owner.is_empty() { String::new() } else { format!(" for {owner}") };
    let known: Vec<_> = known.into_iter().collect();
    let advice = match nearest(typed, known.iter().copied()) {
        Some(name) => format!("did you mean `{name}`?"),
        None if known.is_empty() => "there are none".to_owned(),
        None if known.len() > MOST_LISTED => {
            let (listed, others) = known.split_at(MOST_LISTED);
            format!("choose from {} and {} more", listed.join(", "), others.len())
        }
        None => format!("choose from {}", known.join(", ")),
    };
    Err(InputError::new(format!("unknown {kind} `{}`{owner}; {advice}", excerpt(typed))))
}

/// The name among `known` that `typed` is, or is likely a slip for. It is what [`find`] suggests.
pub fn nearest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    // Comparing takes time in proportion to the length, and no name is longer than this.
    let typed: String = folded(&visible(typed)).take(MOST_QUOTED).collect();
    let edits = |name: &str| strsim::damerau_levenshtein(&typed, &folded(name).collect::<String>());
    let (edits, name) =
        known.into_iter().map(|name| (edits(name), name)).min_by_key(|near| near.0)?;
    (edits <= (name.len() / 3).clamp(1, 4)).then_some(name)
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
    fn an_invisible_character_is_named() {
        let error = find("bot", "", "\u{feff}gre\u{ad}edy\u{200b}", BOTS).unwrap_err().to_string();
        let quoted =
            "`<U+FEFF byte-order mark>gre<U+00AD soft hyphen>edy<U+200B zero-width space>`";
        assert_eq!(error, format!("unknown bot {quoted}; did you mean `greedy`?"));
        assert_eq!(
            excerpt("1\u{a0}000\0"),
            "1<U+00A0 no-break space>000<U+0000 control character>"
        );
        assert_eq!(excerpt("Zoe\u{308} हिंदी"), "Zoe\u{308} हिंदी");
    }

    #[test]
    fn a_far_miss_gets_the_list() {
        let error = find("bot", "", "alphazero", BOTS).unwrap_err();
        assert_eq!(error.to_string(), "unknown bot `alphazero`; choose from random, greedy");
    }
}
