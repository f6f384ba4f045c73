"""The rules of chess, backgammon, checkers, draughts, halma, ludo and tic-tac-toe."""

from collections.abc import Sequence

from . import _native
from ._files import batches, check, read
from ._native import Env, Game, Move, Moves, Position
from ._types import Choices, FileError, Outcome, Report, RuleError, Samples, Step
from ._vector import VectorEnv

__all__ = [
    "Choices",
    "Env",
    "FileError",
    "Game",
    "Move",
    "Moves",
    "Outcome",
    "Position",
    "Report",
    "RuleError",
    "Samples",
    "Step",
    "VectorEnv",
    "batches",
    "check",
    "games",
    "read",
]

Sequence.register(Moves)


def games() -> dict[str, list[str]]:
    """Each game's name, with the names of its variants."""
    return dict(_native.variants())
