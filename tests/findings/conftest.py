"""Puts the package behind `scripts/findings` on the path, and finds the binary."""

import os
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT / "scripts"))


@pytest.fixture(scope="session")
def binary():
    path = Path(os.environ.get("SLEUTHSIM", ROOT / "target/debug/sleuthsim")).resolve()
    assert path.is_file(), f"{path} does not exist; run `cargo build`, or set SLEUTHSIM"
    return path
