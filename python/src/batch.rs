//! The class `Batch`, which is behind the Gymnasium environments.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use numpy::{PyArray1, PyArrayMethods, PyReadonlyArray1, dtype};
use pyo3::prelude::*;
use pyo3::types::PyTuple;
use sleuthsim::games::Fault;
use sleuthsim::internal::{Cue, EPISODES_AT_ONCE, Episodes, Feedback, Pool, Trail};

use crate::convert;
use crate::errors::{exception, failed, illegal, input};
use crate::game::Game;
use crate::state::State;
use crate::view::View;

/// Games of a learner against built-in bots.
#[pyclass(frozen, module = "sleuthsim._native")]
pub struct Batch {
    game: Py<Game>,
    episodes: Mutex<Box<dyn Episodes>>,
    /// What it was made from.
    arguments: Py<PyTuple>,
    /// The threads besides the caller's.
    pool: Pool,
    /// The process that has the pool's threads. A forked child steps without them.
    owner: u32,
    count: usize,
    /// The length of an observation.
    size: usize,
    actions: usize,
}

impl Batch {
    /// Call it without the GIL.
    fn episodes(&self) -> MutexGuard<'_, Box<dyn Episodes>> {
        self.episodes.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Gives flat arrays: observations, masks, rewards, terminations, truncations and forfeits.
    fn advance<'py>(&self, py: Python<'py>, cues: &[Cue]) -> PyResult<Bound<'py, PyTuple>> {
        if cues.len() != self.count {
            let (count, given) = (self.count, cues.len());
            return Err(input(format!(
                "give one value for each of {count} environments, not {given}"
            )));
        }
        // Not zeroed here, so that each thread is the first to touch its own rows.
        let empty = py.import("numpy")?.getattr("empty")?;
        let arrays = empty
            .call1((self.count * self.size, dtype::<f32>(py)))?
            .cast_into::<PyArray1<f32>>()?;
        let masks = empty
            .call1((self.count * self.actions, dtype::<i8>(py)))?
            .cast_into::<PyArray1<i8>>()?;
        let (mut array_rows, mut mask_rows) = (arrays.readwrite(), masks.readwrite());
        let (array_rows, mask_rows) = (array_rows.as_slice_mut()?, mask_rows.as_slice_mut()?);
        let all = py.detach(|| {
            let pool = if std::process::id() == self.owner { &self.pool } else { &Pool::CALLER };
            self.episodes().advance(cues, array_rows, mask_rows, pool)
        });
        let all = all.map_err(opponent_failed)?;
        let flags = |flag: fn(&Feedback) -> bool| PyArray1::from_iter(py, all.iter().map(flag));
        (
            arrays,
            masks,
            PyArray1::from_iter(py, all.iter().map(|feedback| feedback.reward)),
            flags(|feedback| feedback.terminated),
            flags(|feedback| feedback.truncated),
            flags(|feedback| feedback.forfeit),
        )
            .into_pyobject(py)
    }
}

fn opponent_failed(fault: Fault) -> PyErr {
    failed(format!("an opponent failed: {fault}"))
}

#[pymethods]
impl Batch {
    #[new]
    fn new(
        py: Python<'_>,
        game: Py<Game>,
        opponents: Vec<String>,
        seat: Option<i64>,
        count: usize,
        threads: Option<usize>,
    ) -> PyResult<Self> {
        let stage = Arc::clone(&game.get().stage);
        let arguments = (&game, &opponents, seat, count, threads).into_pyobject(py)?.unbind();
        assert_eq!(opponents.len() + 1, stage.players(), "every other seat has a bot");
        let seat = seat.map(|seat| convert::seat(seat, stage.players())).transpose()?;
        let (size, actions) = (stage.layout().map_err(input)?.high.len(), game.get().actions.len());
        let episodes = py.detach(|| stage.episodes(&opponents, seat, count));
        let episodes = Mutex::new(episodes.map_err(input)?);
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        let pool = match threads.unwrap_or_else(cores).min(count.div_ceil(EPISODES_AT_ONCE)) {
            0 | 1 => Pool::CALLER,
            threads => Pool::new(Some(threads - 1)).map_err(|error| exception(py, error))?,
        };
        Ok(Self {
            game,
            episodes,
            arguments,
            pool,
            owner: std::process::id(),
            count,
            size,
            actions,
        })
    }

    fn reset<'py>(
        &self,
        py: Python<'py>,
        seeds: Vec<Option<u64>>,
    ) -> PyResult<Bound<'py, PyTuple>> {
        self.advance(py, &seeds.into_iter().map(Cue::Reset).collect::<Vec<_>>())
    }

    fn step<'py>(&self, actions: PyReadonlyArray1<'py, i64>) -> PyResult<Bound<'py, PyTuple>> {
        let cue = |&given: &i64| match usize::try_from(given) {
            Ok(id) if id < self.actions => Ok(Cue::Step(id)),
            _ => {
                Err(illegal(format!("{given} is no action; ids go from 0 to {}", self.actions - 1)))
            }
        };
        let cues = actions.as_array().iter().map(cue).collect::<PyResult<Vec<_>>>()?;
        self.advance(actions.py(), &cues)
    }

    fn view(&self, py: Python<'_>, index: usize) -> View {
        let (position, seat) = py.detach(|| self.episodes().position(index));
        View::new(State { game: self.game.clone_ref(py), position }, seat)
    }

    fn masks<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<i8>> {
        let mut masks = vec![0; self.count * self.actions];
        py.detach(|| self.episodes().masks(&mut masks));
        PyArray1::from_vec(py, masks)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let trails = py.detach(|| self.episodes().trails());
        (py.get_type::<Self>(), &self.arguments, trails).into_pyobject(py)
    }

    fn __setstate__(&self, py: Python<'_>, trails: Vec<Trail>) -> PyResult<()> {
        let mut taken = trails.iter().flat_map(|(_, _, taken)| taken);
        if trails.len() != self.count || taken.any(|&id| id as usize >= self.actions) {
            return Err(input("the pickled environment is damaged"));
        }
        py.detach(|| self.episodes().follow(trails)).map_err(opponent_failed)
    }
}
