"""The `sleuthsim` command."""

import signal
import sys

from . import _native


def main() -> int:
    """Runs the command line on this process's arguments, and gives its exit code."""
    # Python's own handler only notes a signal, and no Python code would run to act on the note.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.command(sys.argv[1:])


if __name__ == "__main__":
    sys.exit(main())
