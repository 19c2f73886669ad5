"""Builds what is measured, as a user would: with a plain `cargo install`."""

import json
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
WORK = ROOT / "target/speed"
RELEASE = "decf0f3"


def install(source: Path, root: Path) -> Path:
    options = ["--quiet", "--locked", "--force", "--path", str(source), "--root", str(root)]
    subprocess.run(["cargo", "install", *options], check=True)
    return root / "bin/sleuthsim"


def checkout() -> Path:
    return install(ROOT, WORK)


def release() -> Path:
    """The first release, from this repository's history."""
    source = WORK / RELEASE
    archive = subprocess.run(
        ["git", "archive", RELEASE], cwd=ROOT, capture_output=True, check=False
    )
    if archive.returncode != 0:
        raise SystemExit(
            f"speed: git cannot give the commit {RELEASE}; fetch the whole history, "
            f"or pass --release-binary\n{archive.stderr.decode()}"
        )
    source.mkdir(parents=True, exist_ok=True)
    subprocess.run(["tar", "-x", "-C", str(source)], input=archive.stdout, check=True)
    return install(source, source / "target")


def probe() -> Path:
    """The program of benches/probe.rs."""
    options = ["--locked", "--bench", "probe", "--no-run", "--message-format", "json"]
    messages = subprocess.check_output(["cargo", "bench", "--quiet", *options], cwd=ROOT, text=True)
    built = (json.loads(line) for line in messages.splitlines())
    return next(
        Path(message["executable"])
        for message in built
        if message.get("executable") and message["target"]["name"] == "probe"
    )
