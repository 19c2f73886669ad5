//! How a program is started, and what identifies it: its version and the hashes of its files.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::SystemTime;

use sha2::{Digest, Sha256};
use sleuthsim_games::InputError;

use crate::error::refuse;
use crate::spec::ProgramSpec;

/// A program as the user named it.
pub(crate) struct Launch {
    pub name: String,
    /// The program, then its arguments. It is not empty.
    pub command: Vec<String>,
    /// Where it runs, and where its paths start.
    pub folder: PathBuf,
    /// The files to hash in place of those that the arguments name.
    pub files: Option<Vec<String>>,
}

/// The length and time of change of each hashed file: a cheap sign that it is as it was.
pub(super) type Stamps = Vec<Option<(u64, SystemTime)>>;

impl Launch {
    /// Finds and hashes the files. The version is left for the program to declare.
    pub(super) fn spec(self) -> Result<ProgramSpec, InputError> {
        let Self { name, command, folder, files } = self;
        let folder = std::path::absolute(folder.join(".")).map_err(|error| {
            InputError::new(format!("bot `{name}`: cannot find {}: {error}", folder.display()))
        })?;
        let mut files = files.unwrap_or_else(|| {
            let words = command[1..].iter().flat_map(|word| {
                [Some(word.as_str()), word.split_once('=').map(|(_, value)| value)]
            });
            words.flatten().filter(|word| folder.join(word).is_file()).map(str::to_owned).collect()
        });
        // What is on PATH and is given files is an interpreter, which differs between machines.
        if files.is_empty() || folder.join(&command[0]).is_file() {
            files.push(command[0].clone());
        }
        let mut spec = ProgramSpec {
            folder: folder.to_string_lossy().into_owned(),
            version: String::new(),
            sha256: BTreeMap::new(),
            name,
            command,
        };
        spec.command()?;
        for file in files {
            spec.sha256.insert(file.clone(), spec.hash(&file)?);
        }
        Ok(spec)
    }
}

impl ProgramSpec {
    /// Where the file of this name is. Only the program itself is looked for on `PATH`.
    fn locate(&self, name: &str) -> Option<PathBuf> {
        let is_bare_program = name == self.command[0] && !name.contains(std::path::is_separator);
        let search = std::env::var_os("PATH").filter(|_| is_bare_program);
        let folders = search.iter().flat_map(std::env::split_paths);
        let paths = std::iter::once(PathBuf::new()).chain(folders);
        paths.map(|path| Path::new(&self.folder).join(path).join(name)).find(|path| path.is_file())
    }

    pub(super) fn command(&self) -> Result<Command, InputError> {
        let Self { name, command, folder, .. } = self;
        let Some(program) = self.locate(&command[0]) else {
            let advice = if command[0].contains(' ') {
                "no shell splits it, so give a command with arguments as a list in a study file"
            } else {
                "check the path; one with `,` or `:` needs a study file"
            };
            refuse!("bot `{name}`: there is no program `{}` from {folder}; {advice}", command[0]);
        };
        let mut built = Command::new(program);
        built.args(&command[1..]).current_dir(folder);
        Ok(built)
    }

    fn hash(&self, file: &str) -> Result<String, InputError> {
        let Self { name, folder, .. } = self;
        let Some(path) = self.locate(file) else {
            refuse!("bot `{name}`: there is no file `{file}` from {folder}");
        };
        sha256(&path).map_err(|error| {
            InputError::new(format!("bot `{name}`: cannot read {}: {error}", path.display()))
        })
    }

    pub(super) fn stamps(&self) -> Stamps {
        let stamp = |file: &String| {
            let metadata = self.locate(file)?.metadata().ok()?;
            Some((metadata.len(), metadata.modified().ok()?))
        };
        self.sha256.keys().map(stamp).collect()
    }

    /// Refuses a file that is not what it was.
    pub(super) fn check_files(&self) -> Result<(), InputError> {
        for (file, stored) in &self.sha256 {
            let found = self.hash(file)?;
            if found != *stored {
                refuse!(
                    "bot `{}` has changed: the SHA-256 of `{file}` was {stored:.12}… and is \
                     {found:.12}…; put the old file back, or start a new run",
                    self.name
                );
            }
        }
        Ok(())
    }

    /// This program where its files are now: in the stored folder, or else in the current one.
    pub(super) fn found_again(&self) -> Result<Self, InputError> {
        let Err(error) = self.command().and_then(|_| self.check_files()) else {
            return Ok(self.clone());
        };
        let folder = std::env::current_dir().unwrap_or_default().to_string_lossy().into_owned();
        let moved = Self { folder, ..self.clone() };
        match moved.command().and_then(|_| moved.check_files()) {
            Ok(()) => Ok(moved),
            Err(_) if moved.folder == self.folder => Err(error),
            Err(_) => refuse!("{error}\nIf the bot has moved, run this from its new folder."),
        }
    }
}

fn sha256(path: &Path) -> io::Result<String> {
    let (mut reader, mut hasher) = (BufReader::new(File::open(path)?), Sha256::new());
    while let bytes @ [_, ..] = reader.fill_buf()? {
        let length = bytes.len();
        hasher.update(bytes);
        reader.consume(length);
    }
    Ok(hasher.finalize().iter().map(|byte| format!("{byte:02x}")).collect())
}
