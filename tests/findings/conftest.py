"""Puts the package behind `scripts/findings` on the path, and plays the studies briefly."""

import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT / "scripts"))


@pytest.fixture(scope="session")
def probes(binary, tmp_path_factory):
    """For each study, the directory of a run of its first games, and the origin that they give."""
    from findings_page import studies

    folder = tmp_path_factory.mktemp("studies")

    def probe(study):
        return study, (folder / study, studies.probe(binary, study, folder / study))

    with ThreadPoolExecutor(2) as pool:
        return dict(pool.map(probe, studies.TABLES))
