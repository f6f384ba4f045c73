"""The errors and the plain records of the package."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray


class RuleError(ValueError):
    """A move, a position or a request that the rules refuse."""

    def __init__(self, text: str, code: str, details: dict[str, str]) -> None:
        super().__init__(text, code, details)
        self.code = code
        """The name of the rule, which is the same in every release."""
        self.details = details
        """The squares, pieces or numbers that the text speaks of."""

    def __str__(self) -> str:
        return str(self.args[0])


class FileError(ValueError):
    """A file, or a game in it, that cannot be read."""


class Outcome(NamedTuple):
    """How a game ended. Players are numbered from 0."""

    winner: int | None
    """The player who alone came first."""
    ranks: tuple[int, ...]
    """Each player's place, from 1."""
    points: int
    reason: str


class Report(NamedTuple):
    """What one game of a file holds, and what is wrong with it."""

    number: int
    """Its number in the file or the part, from 1."""
    names: list[str]
    plies: int
    """The moves and rolls of the main line, or those before the error."""
    position: str | None
    """The position after those."""
    winner: int | None
    is_over: bool
    error: str | None
    warnings: list[str]
    """What the reader repaired or doubts."""


class Samples(NamedTuple):
    """Training data, with one row for each action."""

    observations: NDArray[np.float32]
    actions: NDArray[np.int64]
    results: NDArray[np.float32]
    """The reward that the acting player got in the end, or NaN if the game has no result."""


class Step(NamedTuple):
    """The tables of a `VectorEnv`, with one row for each.

    Where a game has just ended, the first three fields are of the next game.
    """

    observations: NDArray[np.float32]
    masks: NDArray[np.bool_]
    players: NDArray[np.uint8]
    """Who acts next. Players need not alternate."""
    rewards: NDArray[np.float32]
    """A column for each player."""
    terminated: NDArray[np.bool_]
    truncated: NDArray[np.bool_]


class Choices(NamedTuple):
    """What a search has found, with one row for each table."""

    actions: NDArray[np.int64]
    policies: NDArray[np.float32]
    """The target for the network's policy."""
    values: NDArray[np.float32]
    """What the player to act can expect."""
