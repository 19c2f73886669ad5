//! A Python object as a [`Bot`]. `sleuthsim._bots` is the other half.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use pyo3::prelude::*;
use pyo3::types::{PyBool, PyDict, PyFloat, PyString};
use serde_json::json;
use sleuthsim::Catalog;
use sleuthsim::games::array::Encode;
use sleuthsim::games::{Bot, BotError, BotKind, InputError, Param, Rng, Roster, Setup, View};
use sleuthsim::internal::store_rules;

use crate::convert::to_python;
use crate::engine::Typed;
use crate::errors::{Raised, input};
use crate::{kinds, view};

/// How long a run that has ended waits for calls that it has interrupted.
const FAREWELL: Duration = Duration::from_secs(2);

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Makes all the calls of one run into Python bots.
#[derive(Default)]
pub struct Host {
    /// The threads that are inside a bot, as Python numbers them.
    busy: Mutex<Vec<u64>>,
    closed: AtomicBool,
}

impl Host {
    /// The standard catalog, and a bot for each `sleuthsim._bots.Guest`.
    pub fn catalog(self: &Arc<Self>, guests: &[Bound<'_, PyAny>]) -> PyResult<Catalog> {
        let mut catalog = Catalog::standard();
        for guest in guests {
            let guest = Arc::new(Guest::new(self, guest)?);
            for kind in kinds::all() {
                catalog = kind.admit(catalog, &guest).map_err(input)?;
            }
        }
        Ok(catalog)
    }

    fn call<T>(&self, call: impl FnOnce(Python<'_>) -> PyResult<T>) -> Result<T, BotError> {
        const ENDED: &str = "the run has ended";
        if self.closed.load(Ordering::Relaxed) {
            return Err(ENDED.into());
        }
        let attached = Python::try_attach(|py| {
            let thread = py
                .import(pyo3::intern!(py, "_thread"))?
                .call_method0(pyo3::intern!(py, "get_ident"))?
                .extract()?;
            lock(&self.busy).push(thread);
            let result = if self.closed.load(Ordering::Relaxed) {
                Err(ENDED.into())
            } else {
                call(py).map_err(|error| Raised::new(error).into())
            };
            lock(&self.busy).retain(|&other| other != thread);
            Ok::<_, PyErr>(result)
        });
        attached.ok_or(ENDED)??
    }

    /// Ends the calls that are under way, and makes no more.
    ///
    /// A thread that still ran Python code when the interpreter exits would abort the process.
    pub fn close(&self, py: Python<'_>) -> PyResult<()> {
        self.closed.store(true, Ordering::Relaxed);
        let busy = lock(&self.busy).clone();
        if busy.is_empty() {
            return Ok(());
        }
        py.import("sleuthsim._bots")?.call_method1("interrupt", (busy,))?;
        py.detach(|| {
            let started = Instant::now();
            while !lock(&self.busy).is_empty() && started.elapsed() < FAREWELL {
                std::thread::sleep(Duration::from_millis(2));
            }
        });
        Ok(())
    }
}

/// A Python bot's declaration.
pub struct Guest {
    pub name: String,
    params: Vec<Param>,
    object: Py<PyAny>,
    host: Arc<Host>,
}

impl Guest {
    fn new(host: &Arc<Host>, guest: &Bound<'_, PyAny>) -> PyResult<Self> {
        let mut params = Vec::new();
        for (key, value) in guest.getattr("params")?.cast::<PyDict>()? {
            let key: &str = &key.extract::<String>()?;
            params.push(if value.is_instance_of::<PyBool>() {
                Param::flag(key, value.extract()?, "")
            } else if value.is_instance_of::<PyFloat>() {
                Param::real(key, value.extract()?, -1e18..=1e18, "")
            } else if value.is_instance_of::<PyString>() {
                Param::text(key, &value.extract::<String>()?, "")
            } else {
                Param::int(key, value.extract()?, i64::MIN..=i64::MAX, "")
            });
        }
        let name = guest.getattr("name")?.extract()?;
        Ok(Self { name, params, object: guest.clone().unbind(), host: Arc::clone(host) })
    }

    pub fn kind<G: Encode>(self: &Arc<Self>, roster: &Roster<G>) -> BotKind<G> {
        let (guest, roster) = (Arc::clone(self), roster.clone());
        // The cells of a sweep over a bot's parameters share one compiled game.
        let last = Mutex::new(None::<Arc<Typed<G>>>);
        let kind = BotKind::new(&self.name, "a Python object", move |setup: &Setup<'_, G>| {
            let (rules, players) = (setup.game().rules(), setup.game().players());
            let stored = store_rules::<G>(rules);
            let known = lock(&last).take();
            let known =
                known.filter(|old| old.facts.stored == stored && old.facts.players == players);
            let engine = known.map_or_else(|| Typed::new(&roster, rules, stored, players), Ok)?;
            *lock(&last) = Some(Arc::clone(&engine));
            let values =
                setup.params().iter().map(|(param, value)| (param.key(), json!(value))).collect();
            let seater = Python::attach(|py| {
                guest.object.call_method1(py, "build", (to_python(py, &values)?,))
            });
            let seater = seater.map_err(|error| InputError::new(error.to_string()))?;
            Ok(PythonBot { seater, engine, host: Arc::clone(&guest.host) })
        });
        self.params.iter().cloned().fold(kind, BotKind::with_param)
    }
}

struct PythonBot<G: Encode> {
    /// From a seed to a fresh copy of the bot, as a function of the view.
    seater: Py<PyAny>,
    engine: Arc<Typed<G>>,
    host: Arc<Host>,
}

impl<G: Encode> Bot<G> for PythonBot<G> {
    type Memory = Option<Py<PyAny>>;

    fn begin(
        &self,
        copy: &mut Self::Memory,
        _: View<'_, G>,
        rng: &mut Rng,
    ) -> Result<(), BotError> {
        // The seed that a program in this seat would get, which is too short to give the deal away.
        let seed = (rng.word() >> 32) as u32;
        self.host.call(|py| {
            *copy = Some(self.seater.call1(py, (seed,))?);
            Ok(())
        })
    }

    fn act(
        &self,
        copy: &mut Self::Memory,
        view: View<'_, G>,
        _: &mut Rng,
    ) -> Result<G::Action, BotError> {
        // A sample looks the same from this seat, so Python is never handed the true state at all.
        let stand_in = self.engine.position(view.sample(&mut Rng::seeded(0)));
        let shown = view::View::new(stand_in, view.seat());
        let act = copy.as_ref().ok_or("it has not taken a seat")?;
        let id =
            self.host.call(|py| self.engine.facts.action_id(&act.bind(py).call1((shown,))?))?;
        Ok(view.game().action(id).expect("the id was checked"))
    }
}
