//! What a player can tell the tracker, read as people type it.

use sleuthsim_games::stop_thief::{Board, Clue, Space};
use sleuthsim_games::{InputError, names};

use crate::error::refuse;

/// One piece of evidence.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Entry {
    Clue(Clue),
    Wait,
    At(Space),
    Not(Space),
    /// The clues since the last `At` or `Not` were one whole flight from there.
    Stopped,
    New,
}

impl Entry {
    pub fn spelt(self, board: &Board) -> String {
        match self {
            Self::Clue(clue) => clue.to_string(),
            Self::Wait => "wait".to_owned(),
            Self::At(space) => format!("at:{}", board.name(space)),
            Self::Not(space) => format!("not:{}", board.name(space)),
            Self::Stopped => "stopped".to_owned(),
            Self::New => "new".to_owned(),
        }
    }
}

pub(super) enum Word {
    Entry(Entry),
    Undo,
}

/// Splits at spaces and punctuation, and wherever letters and digits meet.
fn pieces(text: &str) -> Vec<String> {
    let is_separator = |letter: char| letter.is_whitespace() || ",;:.-\u{feff}".contains(letter);
    let letters: Vec<char> = text.chars().collect();
    let same_kind = |&one: &char, &other: &char| {
        (is_separator(one), one.is_ascii_digit()) == (is_separator(other), other.is_ascii_digit())
    };
    let runs = letters.chunk_by(same_kind).filter(|run| !is_separator(run[0]));
    runs.map(String::from_iter).collect()
}

pub(super) fn read(text: &str, board: &Board) -> Result<Vec<Word>, InputError> {
    let (mut pieces, mut words) = (pieces(text).into_iter(), Vec::new());
    while let Some(piece) = pieces.next() {
        let mut space = || numbered_space(&piece, pieces.next(), board);
        words.push(match piece.to_lowercase().as_str() {
            "undo" => Word::Undo,
            "wait" => Word::Entry(Entry::Wait),
            "new" => Word::Entry(Entry::New),
            "stopped" => Word::Entry(Entry::Stopped),
            "at" => Word::Entry(Entry::At(space()?)),
            "not" => Word::Entry(Entry::Not(space()?)),
            zone if zone.starts_with(|letter: char| letter.is_ascii_digit()) => {
                let clue = piece + &pieces.next().unwrap_or_default();
                Word::Entry(Entry::Clue(clue.parse()?))
            }
            _ => refuse!(
                "`{}` means nothing to the tracker; write a clue such as 1Cr, or wait, at:123, \
                 not:123, stopped, new or undo",
                names::excerpt(&piece)
            ),
        });
    }
    Ok(words)
}

fn numbered_space(word: &str, name: Option<String>, board: &Board) -> Result<Space, InputError> {
    let name = name.unwrap_or_default();
    match board.numbered().find(|&space| board.name(space) == name) {
        Some(space) => Ok(space),
        None => refuse!(
            "`{word}:{}` names no numbered space; give one that is printed on the board, as in \
             `{word}:{}`",
            names::excerpt(&name),
            board.numbered().next().map_or("", |space| board.name(space))
        ),
    }
}
