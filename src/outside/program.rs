//! A program that has said hello, and its processes: one for each thread and seat that needs one.

use std::collections::HashMap;
use std::fmt::Display;
use std::io::ErrorKind;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::ThreadId;
use std::time::Duration;

use serde_json::{Map, Value as Json, json};
use sleuthsim_games::{BotError, InputError, Param, Seat, names};

use super::declaration::{Declaration, PROTOCOL};
use super::files::{Launch, Stamps};
use super::process::Process;
use crate::error::{Error, Fatal, refuse};
use crate::spec::ProgramSpec;

/// What `hello` and `rules` get on top of the move timeout, for imports and tables.
const TIME_TO_LOAD: Duration = Duration::from_secs(10);

pub(super) type Answer = Map<String, Json>;

/// One thread's process for one seat, if it is running.
#[derive(Default)]
pub(super) struct Desk {
    process: Option<Process>,
    /// The last `rules` message that it was sent.
    rules: Option<Arc<str>>,
}

/// Its own thread uses it, and the run's thread ends its process.
pub(super) type SharedDesk = Arc<Mutex<Desk>>;

pub(crate) struct Program {
    spec: ProgramSpec,
    stamps: Stamps,
    declaration: Declaration,
    game: &'static str,
    timeout: Duration,
    is_closed: AtomicBool,
    /// The process that gave the declaration, until a seat takes it.
    first: Mutex<Option<Process>>,
    desks: Mutex<HashMap<(ThreadId, Seat), SharedDesk>>,
}

pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Program {
    /// Starts a program that the user named. `timeout` is in seconds.
    pub fn launch(launch: Launch, game: &'static str, timeout: f64) -> Result<Self, Error> {
        Self::greet(launch.spec()?, game, timeout)
    }

    /// Starts a program that was stored, unless it is no longer the same.
    pub fn relaunch(stored: &ProgramSpec, game: &'static str, timeout: f64) -> Result<Self, Error> {
        let program = Self::greet(stored.found_again()?, game, timeout)?;
        let (name, was, is) = (&stored.name, &stored.version, &program.spec.version);
        if was != is {
            refuse!(
                "bot `{name}` has changed: it was version `{was}` and is `{is}`; put the old one \
                 back, or start a new run"
            );
        }
        Ok(program)
    }

    fn greet(spec: ProgramSpec, game: &'static str, timeout: f64) -> Result<Self, Error> {
        let mut program = Self {
            stamps: spec.stamps(),
            declaration: Declaration::default(),
            timeout: Duration::from_secs_f64(timeout),
            is_closed: AtomicBool::new(false),
            first: Mutex::default(),
            desks: Mutex::default(),
            spec,
            game,
        };
        let (process, declaration) = program.start()?;
        program.spec.version.clone_from(&declaration.version);
        (program.first, program.declaration) = (Mutex::new(process), declaration);
        Ok(program)
    }

    fn start(&self) -> Result<(Option<Process>, Declaration), Error> {
        let name = &self.spec.name;
        let process = Process::start(self.spec.command()?).map_err(|error| {
            let advice = match error.kind() {
                ErrorKind::PermissionDenied => "make it executable with chmod +x",
                ErrorKind::NotFound => "check its #! line, which must not end in a carriage return",
                _ => "a script needs a #! line, and many threads need a high `ulimit -n`",
            };
            InputError::new(format!("bot `{name}` cannot be started: {error}; {advice}"))
        })?;
        let mut desk = Desk { process: Some(process), rules: None };
        let hello = json!({"type": "hello", "protocol": PROTOCOL, "game": self.game});
        let read = |answer| {
            Declaration::read(answer).map_err(|error| format!("declared itself wrongly: {error}"))
        };
        match self.ask(&mut desk, "hello", &format!("{hello}\n"), read) {
            Ok(declaration) => Ok((desk.process, declaration)),
            Err(cause) => Err(Error::Failed(format!("bot `{name}` failed to start: {cause}"))),
        }
    }

    /// Another process of the same program.
    fn start_again(&self) -> Result<Option<Process>, Error> {
        if self.is_closed.load(Ordering::Relaxed) {
            return Err(Error::Interrupted("the run has stopped".to_owned()));
        }
        if let Some(first) = lock(&self.first).take() {
            return Ok(Some(first));
        }
        if self.spec.stamps() != self.stamps {
            self.spec.check_files()?;
        }
        let (process, declaration) = self.start()?;
        if declaration != self.declaration {
            refuse!("its version or parameters are not those that it declared when the run began");
        }
        Ok(process)
    }

    pub fn spec(&self) -> &ProgramSpec {
        &self.spec
    }

    pub fn params(&self) -> &[Param] {
        &self.declaration.params
    }

    /// This thread's desk for `seat`, with a process that knows `rules`.
    ///
    /// A process keeps to one seat, so it is never shown two hands of one deal.
    pub(super) fn seat(&self, seat: Seat, rules: &Arc<str>) -> Result<SharedDesk, BotError> {
        let key = (std::thread::current().id(), seat);
        let shared = Arc::clone(lock(&self.desks).entry(key).or_default());
        let mut desk = lock(&shared);
        if desk.process.is_none() {
            let process = self.start_again().map_err(|error| Fatal(error.into()))?;
            *desk = Desk { process, rules: None };
        }
        if desk.rules.as_ref().is_none_or(|known| !Arc::ptr_eq(known, rules) && known != rules) {
            self.tell(&mut desk, "rules", rules)?;
            desk.rules = Some(Arc::clone(rules));
        }
        drop(desk);
        Ok(shared)
    }

    /// Sends a message that needs no decision. Its answer shows that no earlier one is left over.
    pub(super) fn tell(&self, desk: &mut Desk, kind: &str, line: &str) -> Result<(), String> {
        self.ask(desk, kind, line, |answer| match answer.contains_key("action") {
            true => Err("gave an action where {} was due; answer each message once".to_owned()),
            false => Ok(()),
        })
    }

    /// Sends `line`, a message of this `kind`, and reads the answer. Any fault ends the process.
    pub(super) fn ask<T>(
        &self,
        desk: &mut Desk,
        kind: &str,
        line: &str,
        read: impl FnOnce(Answer) -> Result<T, String>,
    ) -> Result<T, String> {
        let extra = if matches!(kind, "hello" | "rules") { TIME_TO_LOAD } else { Duration::ZERO };
        let answer = match &mut desk.process {
            Some(process) => process.ask(line.as_bytes(), self.timeout + extra, &self.is_closed),
            None => Err("was stopped with the run".to_owned()),
        };
        answer.and_then(|line| parse(&line)).and_then(read).map_err(|cause| {
            // Once the run has stopped, the process is left for its farewell.
            let failed = desk.process.take_if(|_| !self.is_closed.load(Ordering::Relaxed));
            explain(kind, cause, &failed.map(Process::last_words).unwrap_or_default())
        })
    }

    /// Makes every wait for this program end, and every later one fail.
    pub(super) fn close(&self) {
        self.is_closed.store(true, Ordering::Relaxed);
    }

    pub(super) fn take_processes(&self) -> Vec<Process> {
        let desks: Vec<_> = lock(&self.desks).values().cloned().collect();
        let first = lock(&self.first).take();
        desks.iter().filter_map(|desk| lock(desk).process.take()).chain(first).collect()
    }
}

/// `text` from a program, made fit for a terminal.
pub(super) fn quote(text: impl Display) -> String {
    names::excerpt(&text.to_string()).replace(char::is_control, " ")
}

fn parse(line: &[u8]) -> Result<Answer, String> {
    let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line);
    let answer: Answer = serde_json::from_slice(line).map_err(|_| {
        let line = quote(String::from_utf8_lossy(line));
        format!("wrote `{line}`, which is not a JSON object; print all else to standard error")
    })?;
    match answer.get("error").filter(|error| !error.is_null()) {
        Some(error) => Err(format!("reported the error {:.500}", error.to_string())),
        None => Ok(answer),
    }
}

fn explain(kind: &str, cause: String, last_words: &[String]) -> String {
    let mut text = format!("after `{kind}` it {cause}");
    if !last_words.is_empty() {
        text += "\nThe end of its standard error:";
        last_words.iter().for_each(|line| text.extend(["\n  | ", line]));
    }
    text
}
