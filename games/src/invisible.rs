//! Characters that a reader cannot see, and their names for messages.

/// Whether `letter` shows as nothing or as a plain space: a control character, white space, or
/// what Unicode calls default-ignorable.
fn is_invisible(letter: char) -> bool {
    letter.is_control()
        || letter.is_whitespace() && letter != ' '
        || matches!(letter,
            '\u{ad}' | '\u{34f}' | '\u{61c}' | '\u{115f}' | '\u{1160}' | '\u{17b4}' | '\u{17b5}'
            | '\u{180b}'..='\u{180f}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}'
            | '\u{2060}'..='\u{206f}' | '\u{3164}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}'
            | '\u{ffa0}' | '\u{e0000}'..='\u{e0fff}')
}

/// `text` without its invisible characters.
pub fn visible(text: &str) -> String {
    text.replace(is_invisible, "")
}

/// `text` with each invisible character named, as in `<U+200B zero-width space>`.
pub fn spelt_out(text: &str) -> String {
    let spell = |letter: char| {
        let name = match letter {
            _ if !is_invisible(letter) => return letter.to_string(),
            '\t' => "tab",
            '\n' | '\r' | '\u{2028}' | '\u{2029}' => "line break",
            '\u{a0}' | '\u{202f}' => "no-break space",
            '\u{ad}' => "soft hyphen",
            '\u{200b}' => "zero-width space",
            '\u{200c}' => "zero-width non-joiner",
            '\u{200d}' => "zero-width joiner",
            '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' => "direction mark",
            '\u{2060}' => "word joiner",
            '\u{feff}' => "byte-order mark",
            _ if letter.is_control() => "control character",
            _ if letter.is_whitespace() => "special space",
            _ => "invisible character",
        };
        format!("<U+{:04X} {name}>", u32::from(letter))
    };
    text.chars().map(spell).collect()
}
