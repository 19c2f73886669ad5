"""Plays the studies, and writes the figures of docs/findings.md. Run `scripts/findings`."""
