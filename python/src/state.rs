//! The class `State`.

use std::sync::Arc;
use std::time::Instant;

use pyo3::prelude::*;
use pyo3::types::PyTuple;
use sleuthsim::games::Seat;
use sleuthsim::internal::Position;

use crate::convert;
use crate::errors::{exception, illegal, input};
use crate::game::Game;
use crate::host::LOOK_EVERY;
use crate::view::View;

/// One game in progress, secrets and coming luck included.
///
/// It comes from `Game.start` or `View.sample`.
#[pyclass(module = "sleuthsim")]
pub struct State {
    pub game: Py<Game>,
    pub position: Box<dyn Position>,
}

/// For a `repr`, which gives no secret away.
pub fn status(position: &dyn Position) -> String {
    let scores = position.scores();
    match (position.to_act(), position.winner()) {
        (Some(seat), _) => format!("seat {seat} to act, scores {scores:?}"),
        (None, Some(seat)) => format!("won by seat {seat}, scores {scores:?}"),
        (None, None) => format!("over with no winner, scores {scores:?}"),
    }
}

#[pymethods]
impl State {
    /// The rules.
    #[getter]
    fn game(&self) -> &Py<Game> {
        &self.game
    }

    /// The seat that must act, counted from 1; `None` once the game is over.
    #[getter]
    fn to_act(&self) -> Option<usize> {
        self.position.to_act().map(Seat::number)
    }

    /// Whether the game has ended, with a winner or at its turn limit.
    #[getter]
    fn is_over(&self) -> bool {
        self.position.to_act().is_none()
    }

    /// The seat that has won, if one has.
    #[getter]
    fn winner(&self) -> Option<usize> {
        self.position.winner().map(Seat::number)
    }

    /// Each seat's solved cases or cash, seat 1 first.
    #[getter]
    fn scores(&self) -> Vec<u32> {
        self.position.scores()
    }

    /// The names of the legal actions, by rising id.
    #[getter]
    fn legal(&self) -> Vec<&str> {
        self.game.get().action_names(self.legal_ids())
    }

    /// The ids of the legal actions, rising.
    #[getter]
    fn legal_ids(&self) -> Vec<usize> {
        self.position.to_act().map_or_else(Vec::new, |seat| self.position.legal(seat))
    }

    /// Plays an action, given by name or id. An illegal one changes nothing.
    fn apply(&mut self, action: &Bound<'_, PyAny>) -> PyResult<()> {
        let id = self.game.get().action_id(action)?;
        self.position.apply(id).map_err(illegal)
    }

    /// Lets a built-in bot play every seat to the end, and gives the winner.
    fn play_out(&mut self, bot: &str, rng: &Bound<'_, PyAny>) -> PyResult<Option<usize>> {
        let (py, mut rng) = (rng.py(), convert::rng(rng)?);
        let (mut looked, mut signalled) = (Instant::now(), Ok(()));
        let mut goes_on = || {
            if looked.elapsed() >= LOOK_EVERY {
                signalled = Python::try_attach(|py| py.check_signals()).unwrap_or(Ok(()));
                looked = Instant::now();
            }
            signalled.is_ok()
        };
        let played = py.detach(|| self.position.play_out(bot, &mut rng, &mut goes_on));
        signalled.and(played.map_err(|error| exception(py, error)))?;
        Ok(self.winner())
    }

    /// What `seat` may know now.
    fn view(&self, py: Python<'_>, seat: i64) -> PyResult<View> {
        Ok(View::new(self.copy(py), convert::seat(seat, self.game.get().players())?))
    }

    /// A state that goes on by itself, with the same luck to come.
    fn copy(&self, py: Python<'_>) -> Self {
        Self { game: self.game.clone_ref(py), position: self.position.copy() }
    }

    fn _json(&self) -> String {
        self.position.to_json()
    }

    fn __copy__(&self, py: Python<'_>) -> Self {
        self.copy(py)
    }

    fn __deepcopy__(&self, _memo: &Bound<'_, PyAny>) -> Self {
        self.copy(_memo.py())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let restore = py.import("sleuthsim._native")?.getattr("restore_state")?;
        (restore, (self.game(), self.position.to_json())).into_pyobject(py)
    }

    fn __repr__(&self) -> String {
        format!("<State of {}: {}>", self.game.get().rulebook.game, status(&*self.position))
    }
}

/// Unpickles a state.
#[pyfunction]
pub fn restore_state(game: Py<Game>, json: &str) -> PyResult<State> {
    let position = Arc::clone(&game.get().stage).restore(json);
    let damaged = |error| input(format!("the pickled state is damaged: {error}"));
    Ok(State { game, position: position.map_err(damaged)? })
}
