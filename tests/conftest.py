"""Finds the binary for all the Python tests in this folder."""

import os
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]


@pytest.fixture(scope="session")
def binary():
    """The path of the `sleuthsim` command."""
    path = Path(os.environ.get("SLEUTHSIM", ROOT / "target/debug/sleuthsim")).resolve()
    if not path.is_file():
        pytest.fail(f"{path} does not exist; run `cargo build`, or set SLEUTHSIM")
    return path
