//! Reads a text file as people and their editors save it.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use encoding_rs::{Encoding, UTF_8};
use sleuthsim_games::InputError;

use crate::error::refuse;

/// The text of `file`, which is UTF-8 unless a byte-order mark says otherwise.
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
    let (text, encoding, is_malformed) = UTF_8.decode(&bytes);
    if is_malformed {
        let line = bytes[..Encoding::utf8_valid_up_to(&bytes)].split(|&at| at == b'\n').count();
        refuse!(
            "{name}, line {line}: this is not {} text; save the file as UTF-8",
            encoding.name()
        );
    }
    Ok(text.into_owned())
}
