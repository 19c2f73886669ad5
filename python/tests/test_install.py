"""`pip install` from the folder and from a wheel. `python/check-install` tries a git URL too."""

import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

PIP = [sys.executable, "-m", "pip", "--quiet"]
OFFLINE = ["--no-build-isolation", "--no-deps", "--no-index"]


def call(*command, **variables):
    # The build finds maturin on PATH, and reuses what `cargo test --workspace` has compiled.
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    build = {"PATH": path, "MATURIN_PEP517_ARGS": "--profile dev --features like-tests"}
    variables = {**os.environ, **build, **variables}
    done = subprocess.run(
        command, env=variables, capture_output=True, text=True, timeout=1200, check=False
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.mark.parametrize("route", ["folder", "wheel"])
def test_an_installed_package_runs_the_main_job(route, root, cli, contents):
    source = root / "python"
    if route == "wheel":
        call(*PIP, "wheel", *OFFLINE, source)
        (source,) = Path().glob("sleuthsim-*-cp310-abi3-*.whl")
        names = {Path(name).name for name in zipfile.ZipFile(source).namelist()}
        assert {"py.typed", "_native.pyi", "LICENSE-MIT", "LICENSE-APACHE"} <= names
    call(*PIP, "install", *OFFLINE, "--target", "site", source)

    words = "run dick-tracy --bots greedy,random --games 1000 --out"
    cli(f"{words} cargo")
    call("site/bin/sleuthsim", *words.split(), "command", PYTHONPATH="site")
    code = "import sleuthsim as s; s.run('dick-tracy', 'greedy,random', games=1000, out='call')"
    used = call(sys.executable, "-c", f"{code}; print(s.__file__)", PYTHONPATH="site")
    assert Path(used.strip()) == Path("site/sleuthsim/__init__.py").resolve()
    assert contents("cargo") == contents("command") == contents("call")


def test_the_stubs_describe_the_native_module():
    Path("mypy.ini").write_text("[mypy]\nignore_missing_imports = True\n")
    call(sys.executable, "-m", "mypy.stubtest", "--mypy-config-file=mypy.ini", "sleuthsim._native")
