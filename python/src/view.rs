//! The class `View`.

use numpy::PyArray1;
use pyo3::prelude::*;
use pyo3::types::PyTuple;
use sleuthsim::games::{Rng, Seat};
use sleuthsim::internal::Position;

use crate::convert::{self, to_python};
use crate::errors::input;
use crate::game::Game;
use crate::state::{State, status};

/// What one seat may know at one moment. It stays as it is when the game goes on.
#[pyclass(frozen, module = "sleuthsim")]
pub struct View {
    game: Py<Game>,
    position: Box<dyn Position>,
    seat: Seat,
}

impl View {
    pub fn new(State { game, position }: State, seat: Seat) -> Self {
        Self { game, position, seat }
    }

    fn sampled(&self, py: Python<'_>, rng: &mut Rng) -> State {
        State { game: self.game.clone_ref(py), position: self.position.sample(self.seat, rng) }
    }
}

#[pymethods]
impl View {
    /// The rules.
    #[getter]
    fn game(&self) -> &Py<Game> {
        &self.game
    }

    /// Whose view this is, counted from 1.
    #[getter]
    fn seat(&self) -> usize {
        self.seat.number()
    }

    /// The seat that must act; `None` once the game is over.
    #[getter]
    fn to_act(&self) -> Option<usize> {
        self.position.to_act().map(Seat::number)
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

    /// The names of this seat's legal actions, by rising id: none, unless it must act.
    #[getter]
    fn legal(&self) -> Vec<&str> {
        self.game.get().action_names(self.legal_ids())
    }

    /// The ids of this seat's legal actions, rising.
    #[getter]
    fn legal_ids(&self) -> Vec<usize> {
        self.position.legal(self.seat)
    }

    /// What the seat may know now, as plain data: the `view` of the bot protocol.
    fn observation<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        to_python(py, &self.position.observation(self.seat))
    }

    /// The events as this seat saw them, oldest first, without the first `since`.
    #[pyo3(signature = (since = 0))]
    fn history<'py>(&self, py: Python<'py>, since: usize) -> PyResult<Bound<'py, PyAny>> {
        to_python(py, &self.position.history(self.seat, since))
    }

    /// The observation of the environments. `Game.layout` names its parts.
    fn array<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray1<f32>>> {
        Ok(PyArray1::from_vec(py, self.position.array(self.seat).map_err(input)?))
    }

    /// For each action id, 1 if it is legal and else 0.
    fn mask<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<i8>> {
        let mut mask = vec![0; self.game.get().actions.len()];
        self.legal_ids().into_iter().for_each(|id| mask[id] = 1);
        PyArray1::from_vec(py, mask)
    }

    /// A full state that agrees with all that this seat has seen, with luck of its own to come.
    ///
    /// `rng` is a `random.Random` or a seed.
    fn sample(&self, rng: &Bound<'_, PyAny>) -> PyResult<State> {
        Ok(self.sampled(rng.py(), &mut convert::rng(rng)?))
    }

    fn __copy__(this: Py<Self>) -> Py<Self> {
        this
    }

    fn __deepcopy__(this: Py<Self>, _memo: &Bound<'_, PyAny>) -> Py<Self> {
        this
    }

    // As the view of a sample, because the state behind this one may be the true one.
    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let sample = self.sampled(py, &mut Rng::seeded(0));
        (py.get_type::<State>().getattr("view")?, (sample, self.seat())).into_pyobject(py)
    }

    fn __repr__(&self) -> String {
        let name = self.game.get().rulebook.game;
        format!("<View of {name} from seat {}: {}>", self.seat, status(&*self.position))
    }
}
