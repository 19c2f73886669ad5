"""The exceptions. The native module raises these too."""


class Error(Exception):
    """The base of sleuthsim's exceptions."""

    __module__ = "sleuthsim"


class InputError(Error, ValueError):
    """The input cannot be used, and nothing was changed."""

    __module__ = "sleuthsim"


class IllegalActionError(InputError):
    """The action does not exist, or the rules do not allow it now."""

    __module__ = "sleuthsim"


class RunError(Error, RuntimeError):
    """A run could not go on, as on a full disk."""

    __module__ = "sleuthsim"


class BotError(RunError):
    """A bot failed or played illegally. A Python bot's own exception is the `__cause__`."""

    __module__ = "sleuthsim"

    def __init__(
        self, message: str, bot: str, seat: int, seed: int, matchup: int, game_number: int
    ) -> None:
        # All of them, so that it can be pickled on its way from a worker.
        super().__init__(message, bot, seat, seed, matchup, game_number)
        self.bot = bot
        self.seat = seat
        self.seed = seed
        self.matchup = matchup
        self.game_number = game_number

    def __str__(self) -> str:
        return str(self.args[0])
