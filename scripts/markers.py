"""Rewrites the generated parts of a page of the manual."""

from pathlib import Path

END = "<!-- end -->"


def between(page: str, name: str, text: str, path: Path) -> str:
    """`page` with `text` between `<!-- name -->` and the next `END`. `path` is for messages."""
    start = f"<!-- {name} -->"
    before, _, rest = page.partition(start)
    _, end, after = rest.partition(END)
    if not end or start in rest:
        raise SystemExit(f"{path} needs one `{start}`, then `{END}`")
    return before + start + text + END + after
