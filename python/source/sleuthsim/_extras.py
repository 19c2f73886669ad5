"""Optional dependencies."""

from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def needs(extra: str) -> Iterator[None]:
    """Says what to install if an import inside it fails."""
    try:
        yield
    except ModuleNotFoundError as error:
        advice = f"{error}; it comes with sleuthsim's extra `{extra}`, as in sleuthsim[{extra}]"
        raise ModuleNotFoundError(advice, name=error.name) from error
