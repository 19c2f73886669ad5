//! A Python object as a [`Guest`] of every game. `sleuthsim._bots` is the other half.

use std::sync::{Arc, Mutex};

use pyo3::prelude::*;
use pyo3::types::{PyBool, PyDict, PyFloat, PyString};
use serde_json::json;
use sleuthsim::Catalog;
use sleuthsim::games::{InputError, Param, Settings};
use sleuthsim::internal::{Act, Guest, Rulebook, Seater, Stage};

use crate::convert::to_python;
use crate::errors::input;
use crate::game::Game;
use crate::host::{Host, lock};
use crate::state::State;
use crate::view::View;

/// The standard catalog, and a bot for each `sleuthsim._bots.Guest`.
pub fn catalog(host: &Arc<Host>, guests: &[Bound<'_, PyAny>]) -> PyResult<Catalog> {
    guests.iter().try_fold(Catalog::standard(), |catalog, guest| {
        let bot: Arc<dyn Guest> = Arc::new(PythonBot::new(host, guest)?);
        catalog.with_guest(&bot).map_err(input)
    })
}

struct PythonBot {
    name: String,
    params: Vec<Param>,
    object: Py<PyAny>,
    host: Arc<Host>,
    /// The game that it was last built for, which the next cell of a sweep may share.
    last: Mutex<Option<Py<Game>>>,
}

impl PythonBot {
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
        let (object, host) = (guest.clone().unbind(), Arc::clone(host));
        Ok(Self { name, params, object, host, last: Mutex::default() })
    }
}

impl Guest for PythonBot {
    fn name(&self) -> &str {
        &self.name
    }

    fn params(&self) -> &[Param] {
        &self.params
    }

    fn build(
        &self,
        rulebook: Rulebook,
        stage: Arc<dyn Stage>,
        params: &Settings,
    ) -> Result<Seater, InputError> {
        let values = params.iter().map(|(param, value)| (param.key(), json!(value))).collect();
        let built = Python::attach(|py| {
            let known = lock(&self.last).take().filter(|old| Arc::ptr_eq(&old.get().stage, &stage));
            let game = known.map_or_else(|| Py::new(py, Game::on(rulebook, stage)), Ok)?;
            *lock(&self.last) = Some(game.clone_ref(py));
            PyResult::Ok((game, self.object.call_method1(py, "build", (to_python(py, &values)?,))?))
        });
        let (game, seater) = built.map_err(|error| InputError::new(error.to_string()))?;
        let host = Arc::clone(&self.host);
        Ok(Box::new(move |seed| {
            host.call(|py| Ok(seated(&host, game.clone_ref(py), seater.call1(py, (seed,))?)))
        }))
    }
}

/// `act` is a fresh copy of the bot, as a function of the view.
fn seated(host: &Arc<Host>, game: Py<Game>, act: Py<PyAny>) -> Act {
    let host = Arc::clone(host);
    Box::new(move |position, seat| {
        host.call(|py| {
            let view = View::new(State { game: game.clone_ref(py), position }, seat);
            game.get().action_id(&act.bind(py).call1((view,))?)
        })
    })
}
