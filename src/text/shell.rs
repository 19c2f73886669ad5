//! Commands that a message tells the user to run.

use std::path::Path;

/// `path` as one word of a shell command.
pub(crate) fn shell_word(path: &Path) -> String {
    let text = path.display().to_string();
    let is_plain = |letter: char| letter.is_alphanumeric() || "/._-+=:,".contains(letter);
    if text.chars().all(is_plain) { text } else { format!("'{}'", text.replace('\'', r"'\''")) }
}

/// The command that a message should tell the user to run: `sleuthsim`, or their own program.
pub(crate) fn program_name() -> String {
    match std::env::args_os().next().as_deref().map(Path::new) {
        // Under an interpreter, the first word is not a command of ours.
        Some(path)
            if !path.file_name().is_some_and(|name| {
                name.to_string_lossy().to_lowercase().starts_with("python")
            }) =>
        {
            shell_word(path)
        }
        _ => "sleuthsim".to_owned(),
    }
}
