//! The harness's errors as the exceptions of `sleuthsim._errors`.

use std::ffi::CString;

use pyo3::exceptions::PyUserWarning;
use pyo3::import_exception;
use pyo3::prelude::*;
use sleuthsim::internal::{Error, GameError};

import_exception!(sleuthsim._errors, BotError);
import_exception!(sleuthsim._errors, IllegalActionError);
import_exception!(sleuthsim._errors, InputError);
import_exception!(sleuthsim._errors, RunError);

pub fn input(error: impl ToString) -> PyErr {
    InputError::new_err(error.to_string())
}

pub fn illegal(error: impl ToString) -> PyErr {
    IllegalActionError::new_err(error.to_string())
}

pub fn failed(error: impl ToString) -> PyErr {
    RunError::new_err(error.to_string())
}

pub fn exception(error: Error) -> PyErr {
    let message = error.to_string();
    match error {
        Error::Input(_) => input(message),
        Error::Game(error) => match *error {
            GameError { bot: Some((seat, bot)), seed, matchup, game_number, .. } => {
                BotError::new_err((message, bot, seat.number(), seed, matchup, game_number))
            }
            _ => failed(message),
        },
        _ => failed(message),
    }
}

/// Warns the caller who is `level` Python frames up.
pub fn warn(py: Python<'_>, warnings: &[String], level: i32) -> PyResult<()> {
    warnings.iter().try_for_each(|warning| {
        PyErr::warn(py, &py.get_type::<PyUserWarning>(), &CString::new(warning.as_str())?, level)
    })
}
