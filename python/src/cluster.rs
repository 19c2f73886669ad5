//! Both ends of a run on a cluster. `sleuthsim._dask` carries the parts between them.

use std::sync::OnceLock;

use pyo3::prelude::*;
use sleuthsim::internal::{self, Cluster, Order, Part};

use crate::bot;
use crate::errors::exception;
use crate::host::Host;
use crate::jobs::Watcher;

/// Calls a `sleuthsim._dask.Spread`. Its exceptions go to the run's [`Watcher`].
pub struct Remote<'a> {
    spread: &'a Py<PyAny>,
    raised: &'a OnceLock<PyErr>,
}

impl<'a> Remote<'a> {
    pub fn new(spread: &'a Py<PyAny>, raised: &'a OnceLock<PyErr>) -> Self {
        Self { spread, raised }
    }

    fn call<T>(&self, call: impl FnOnce(&Bound<'_, PyAny>) -> PyResult<T>) -> Option<T> {
        let result = Python::try_attach(|py| call(self.spread.bind(py)))?;
        result.map_err(|error| self.raised.set(error)).ok()
    }
}

impl Cluster for Remote<'_> {
    fn cores(&self) -> usize {
        self.call(|spread| spread.getattr("cores")?.extract()).unwrap_or(1)
    }

    fn begin(&mut self, order: Order) {
        let Order { experiment, deals, games, per_game } = order;
        let arguments = (experiment, deals.start, deals.end, games, per_game);
        self.call(|spread| spread.call_method1("begin", arguments).map(drop));
    }

    fn next(&mut self) -> Option<Part> {
        let next = self.call(|spread| spread.call_method0("next")?.extract::<Option<_>>());
        next.flatten().map(|(tally, rows)| Part { tally, rows })
    }
}

/// Plays the deals from `first` up to `end` on one thread, and gives their tally and their rows.
///
/// `check` is told the progress, and stops the games by raising an exception.
#[pyfunction]
pub fn play_part(
    py: Python<'_>,
    experiment: &str,
    guests: Vec<Bound<'_, PyAny>>,
    first: u64,
    end: u64,
    check: Py<PyAny>,
) -> PyResult<(Vec<u8>, Vec<u8>)> {
    Host::hosting(py, |host| {
        let catalog = bot::catalog(host, &guests)?;
        let played = py.detach(|| {
            // Not on the caller's thread, which must be free to end a bot that never answers.
            let plan = internal::plan_part(&catalog, experiment, host.pool(1)?)?;
            internal::play_part(plan, first..end, &mut Watcher::new(&host.raised, Some(&check)))
        });
        played.map(|Part { tally, rows }| (tally, rows)).map_err(|error| exception(py, error))
    })
}
