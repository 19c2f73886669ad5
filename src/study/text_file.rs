//! Reads a text file as people and their editors save it.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use sleuthsim_games::InputError;

use crate::error::refuse;

/// The text of `file`, in UTF-8 or UTF-16, with plain line ends and no byte-order mark.
pub(crate) fn read_text(file: &Path, most_mebibytes: u64) -> Result<String, InputError> {
    let name = file.display();
    let most_bytes = most_mebibytes << 20;
    let mut bytes = Vec::new();
    // The length is checked before reading where it is known, and while reading where it is not.
    let length = File::open(file).and_then(|opened| match opened.metadata()?.len() {
        length if length > most_bytes => Ok(length),
        _ => opened.take(most_bytes + 1).read_to_end(&mut bytes).map(|length| length as u64),
    });
    match length {
        Err(error) => refuse!("cannot read {name}: {error}"),
        Ok(length) if length > most_bytes => {
            refuse!("{name} is too large: the limit is {most_mebibytes} MiB")
        }
        Ok(_) => {}
    }
    let (encoding, mark) = Encoding::for_bom(&bytes).unwrap_or(match bytes.as_slice() {
        [1..=255, 0, ..] => (UTF_16LE, 0),
        [0, 1..=255, ..] => (UTF_16BE, 0),
        _ => (UTF_8, 0),
    });
    let (text, _) = encoding.decode_without_bom_handling(&bytes[mark..]);
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    if let Some(bad) = text.find([char::REPLACEMENT_CHARACTER, '\0']) {
        let line = text[..bad].matches('\n').count() + 1;
        refuse!("{name}, line {line}: this is not UTF-8 or UTF-16 text; save the file as UTF-8");
    }
    Ok(text)
}
