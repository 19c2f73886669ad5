//! The class `State`.

use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::PyTuple;
use sleuthsim::games::Seat;

use crate::convert;
use crate::engine::Position;
use crate::errors::{illegal, input};
use crate::game::Game;
use crate::view::View;

/// One game in progress, secrets and coming luck included.
///
/// It comes from `Game.start` or `View.sample`.
#[pyclass(module = "sleuthsim")]
pub struct State(pub Box<dyn Position>);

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
    fn game(&self) -> Game {
        Game(self.0.engine())
    }

    /// The seat that must act, counted from 1; `None` once the game is over.
    #[getter]
    fn to_act(&self) -> Option<usize> {
        self.0.to_act().map(Seat::number)
    }

    /// Whether the game has ended, with a winner or at its turn limit.
    #[getter]
    fn is_over(&self) -> bool {
        self.0.to_act().is_none()
    }

    /// The seat that has won, if one has.
    #[getter]
    fn winner(&self) -> Option<usize> {
        self.0.winner().map(Seat::number)
    }

    /// Each seat's solved cases or cash, seat 1 first.
    #[getter]
    fn scores(&self) -> Vec<u32> {
        self.0.scores()
    }

    /// The names of the legal actions, by rising id.
    #[getter]
    fn legal(&self) -> Vec<&str> {
        self.0.facts().action_names(self.legal_ids())
    }

    /// The ids of the legal actions, rising.
    #[getter]
    fn legal_ids(&self) -> Vec<usize> {
        self.0.to_act().map_or_else(Vec::new, |seat| self.0.legal(seat))
    }

    /// Plays an action, given by name or id. An illegal one changes nothing.
    fn apply(&mut self, action: &Bound<'_, PyAny>) -> PyResult<()> {
        let id = self.0.facts().action_id(action)?;
        self.0.apply(id).map_err(illegal)
    }

    /// Lets a built-in bot play every seat to the end, and gives the winner.
    fn play_out(&mut self, bot: &str, rng: &Bound<'_, PyAny>) -> PyResult<Option<usize>> {
        let (py, mut rng) = (rng.py(), convert::rng(rng)?);
        py.detach(|| self.0.play_out(bot, &mut rng))?;
        Ok(self.winner())
    }

    /// What `seat` may know now.
    fn view(&self, seat: i64) -> PyResult<View> {
        Ok(View::new(self.0.copy(), convert::seat(seat, self.0.facts().players)?))
    }

    /// A state that goes on by itself, with the same luck to come.
    fn copy(&self) -> Self {
        Self(self.0.copy())
    }

    fn _json(&self) -> String {
        self.0.to_json()
    }

    fn __copy__(&self) -> Self {
        self.copy()
    }

    fn __deepcopy__(&self, _memo: &Bound<'_, PyAny>) -> Self {
        self.copy()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let restore = py.import("sleuthsim._native")?.getattr("restore_state")?;
        (restore, (self.game(), self.0.to_json())).into_pyobject(py)
    }

    fn __repr__(&self) -> String {
        format!("<State of {}: {}>", self.0.facts().name, status(&*self.0))
    }
}

/// Unpickles a state.
#[pyfunction]
pub fn restore_state(game: &Game, json: &str) -> PyResult<State> {
    let position = Arc::clone(&game.0).restore(json);
    position.map(State).map_err(|error| input(format!("the pickled state is damaged: {error}")))
}
