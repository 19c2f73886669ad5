#!/usr/bin/env python3
"""Retakes the pictures in docs/images. It needs Playwright and Pillow, and `cargo build` first.

SLEUTHSIM names another binary than target/debug/sleuthsim.
"""

import io
import os
import subprocess
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import Browser, sync_playwright

ROOT = Path(__file__).resolve().parents[1]
BINARY = Path(os.environ.get("SLEUTHSIM", ROOT / "target/debug/sleuthsim")).resolve()

CHASE = "run stop-thief --bots sleuth,bayes,bold=bayes:nerve=0.2 --games 60 --out chase"
GAME, STEP = 1, 75
CARDS = "run dick-tracy --bots planner,greedy,greedy --games 60k --balance --out cards"


def sleuthsim(folder: Path, arguments: str) -> bytes:
    return subprocess.check_output([BINARY, *arguments.split()], cwd=folder)


def shoot(browser: Browser, address: str, width: int, height: int, name: str) -> None:
    page = browser.new_page(viewport={"width": width, "height": height}, device_scale_factor=1.5)
    page.goto(address)
    picture = Image.open(io.BytesIO(page.screenshot(animations="disabled"))).convert("RGB")
    # A palette makes the file a third as large.
    small = picture.quantize(256, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE)
    small.save(ROOT / "docs/images" / name, optimize=True)


def main() -> None:
    chromium = subprocess.check_output([ROOT / "scripts/find-browser"], text=True).strip()
    with tempfile.TemporaryDirectory() as name, sync_playwright() as playwright:
        folder = Path(name)
        sleuthsim(folder, CHASE)
        sleuthsim(folder, CARDS)
        replay = folder / "replay.html"
        replay.write_bytes(sleuthsim(folder, f"replay chase --game-number {GAME} --format html"))
        browser = playwright.chromium.launch(executable_path=chromium, args=["--disable-lcd-text"])
        shoot(browser, f"{replay.as_uri()}#step={STEP}", 1160, 890, "replay.png")
        shoot(browser, (folder / "cards/report.html").as_uri(), 1060, 1200, "report.png")


if __name__ == "__main__":
    main()
