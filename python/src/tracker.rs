//! The class `Tracker`.

use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict, PyMapping};
use sleuthsim::games::stop_thief::StopThief;
use sleuthsim::internal::Notebook;

use crate::convert::RuleChoice;
use crate::errors::input;
use crate::kinds::chosen_rules;

/// Where Stop Thief's thief can be: the exact posterior, as `sleuthsim track` gives it.
#[pyclass(module = "sleuthsim")]
pub struct Tracker(Notebook);

#[pymethods]
impl Tracker {
    #[new]
    #[pyo3(signature = (*entries, rules = None, set = None))]
    fn new(
        entries: Vec<String>,
        rules: Option<&Bound<'_, PyAny>>,
        set: Option<&Bound<'_, PyMapping>>,
    ) -> PyResult<Self> {
        let rules = chosen_rules::<StopThief>(&RuleChoice::new(rules, set)?).map_err(input)?;
        let mut tracker = Self(Notebook::new(&rules).map_err(input)?);
        tracker.enter(entries)?;
        Ok(tracker)
    }

    /// Takes clues such as `1Cr`, or `wait`, `at:123`, `not:123`, `stopped`, `new` or `undo`.
    ///
    /// If no trail fits them, it raises `InputError` and takes none.
    #[pyo3(signature = (*entries))]
    fn enter(&mut self, entries: Vec<String>) -> PyResult<()> {
        self.0.enter(&entries.join(" ")).map_err(input)
    }

    /// The chance of each space that he can be on, likeliest first.
    #[getter]
    fn belief<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        self.0.chances().into_py_dict(py)
    }

    fn __copy__(&self) -> Self {
        Self(self.0.clone())
    }

    fn __deepcopy__(&self, _memo: &Bound<'_, PyAny>) -> Self {
        self.__copy__()
    }

    fn __repr__(&self) -> String {
        self.0.table().trim_end().to_owned()
    }
}
