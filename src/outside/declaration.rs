//! A program's answer to `hello`: its version and its parameters.

use serde::Deserialize;
use serde_json::{Map, Value as Json};
use sleuthsim_games::{InputError, Param, names};

use crate::error::refuse;

/// Rises when a bot that was written for the last one could no longer play.
pub(super) const PROTOCOL: u64 = 1;
const MOST_PARAMS: usize = 200;
const LONGEST_WORD: usize = 100;

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Declaration {
    pub version: String,
    pub params: Vec<Param>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Hello {
    version: String,
    #[serde(default)]
    params: Map<String, Json>,
}

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "snake_case", deny_unknown_fields)]
enum Declared {
    Flag { default: bool },
    Int { default: i64, min: i64, max: i64 },
    Real { default: f64, min: f64, max: f64 },
    Choice { default: String, choices: Vec<String> },
    Text { default: String },
}

impl Declaration {
    pub fn read(mut answer: Map<String, Json>) -> Result<Self, InputError> {
        match answer.remove("protocol") {
            Some(protocol) if protocol == PROTOCOL => {}
            Some(other) => {
                let other = names::excerpt(&other.to_string());
                refuse!("it speaks protocol {other}, and this sleuthsim speaks {PROTOCOL}")
            }
            None => refuse!(r#"answer like {{"protocol": {PROTOCOL}, "version": "1.0"}}"#),
        }
        let Hello { version, params } = parse(answer.into())?;
        if !is_word(&version) {
            refuse!("`version` must be 1 to {LONGEST_WORD} characters on one line");
        }
        if params.len() > MOST_PARAMS {
            refuse!("a bot has at most {MOST_PARAMS} parameters");
        }
        let mut read: Vec<Param> = Vec::new();
        for (key, declared) in params {
            let place = format!("parameter `{}`", names::excerpt(&key));
            if read.iter().any(|earlier| names::same(earlier.key(), &key)) {
                refuse!("{place} is declared twice; letter case, `_` and `-` make no difference");
            }
            read.push(param(&key, declared).map_err(|error| error.at(place))?);
        }
        Ok(Self { version, params: read })
    }
}

fn parse<T: serde::de::DeserializeOwned>(json: Json) -> Result<T, InputError> {
    serde_json::from_value(json)
        .map_err(|error| InputError::new(format!("{:.200}", error.to_string())))
}

fn is_word(text: &str) -> bool {
    (1..=LONGEST_WORD).contains(&text.chars().count()) && !text.contains(char::is_control)
}

fn param(key: &str, mut declared: Json) -> Result<Param, InputError> {
    let is_plain = |letter: char| letter.is_ascii_alphanumeric() || "_-".contains(letter);
    if !is_word(key) || !key.chars().all(is_plain) {
        refuse!("a name is 1 to {LONGEST_WORD} letters, digits, `_` or `-`");
    }
    let about = declared.as_object_mut().and_then(|members| members.remove("about"));
    let about = &about.map_or(Ok(String::new()), parse)?.replace(char::is_control, " ");
    let param = match parse(declared)? {
        Declared::Flag { default } => Param::flag(key, default, about),
        Declared::Int { default, min, max } => Param::int(key, default, min..=max, about),
        Declared::Real { default, min, max } => Param::real(key, default, min..=max, about),
        Declared::Text { default } => Param::text(key, &default, about),
        Declared::Choice { default, choices } => {
            let choices: Vec<_> = choices.iter().map(String::as_str).collect();
            if choices.iter().any(|choice| !is_word(choice) || choice.contains([':', ','])) {
                refuse!("a choice is 1 to {LONGEST_WORD} characters without `:` or `,`");
            }
            Param::choice(key, &default, &choices, about)
        }
    };
    // A spec is stored as text, so every value must read back as itself.
    let mut values = vec![param.default().to_string()];
    if let sleuthsim_games::Range::Choice(choices) = param.range() {
        values.extend_from_slice(choices);
    }
    for value in values {
        let read = param.parse(&value).map_err(|error| error.at("its default"))?.to_string();
        if read != value {
            refuse!("`{}` would be read as `{read}`; spell it differently", names::excerpt(&value));
        }
    }
    Ok(param)
}
