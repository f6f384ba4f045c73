import os
from collections.abc import Iterator, Sequence
from typing import Any, TypeAlias, final, overload

import numpy as np
from numpy.typing import NDArray
from typing_extensions import Self

from ._types import Outcome, Step

__all__ = ["Batch", "Env", "Game", "Move", "Moves", "Position", "Reader", "Samples", "variants"]

@final
class Position:
    """A position of any game. It never changes. `str` gives its text, such as a FEN."""

    def __new__(
        cls,
        game: str,
        text: str | None = None,
        *,
        variant: str | None = None,
        players: int | None = None,
        options: Sequence[str] = ...,
        seed: int | None = None,
    ) -> Self:
        """Reads `text`, or makes a start. `seed` is for a variant with a random start."""
    @property
    def game(self) -> str: ...
    @property
    def player(self) -> int:
        """Who moves or rolls next, from 0."""
    @property
    def player_names(self) -> list[str]: ...
    @property
    def is_roll(self) -> bool:
        """Whether the dice come next. The legal moves are then the rolls."""
    @property
    def outcome(self) -> Outcome | None:
        """The result, if the position alone ends the game. A `Game` knows of repetitions too."""
    @property
    def key(self) -> int:
        """A 64-bit hash that is the same in every release."""
    @property
    def observation_shape(self) -> tuple[int, int, int]: ...
    @property
    def action_count(self) -> int: ...
    def legal_moves(self) -> Moves: ...
    def play(self, mv: Move | str, /) -> Position:
        """The position after a move or a roll, or `RuleError`."""
    def diagram(self, *, flipped: bool = False) -> str:
        """The board as text."""
    def svg(self, *, flipped: bool = False) -> str: ...

@final
class Move:
    """A legal move or roll. `str` gives its text, by which moves compare."""

    @property
    def before(self) -> Position:
        """The position that listed it. In any other, it is played as its text."""
    @property
    def weight(self) -> int | None:
        """For a roll, in how many ways the dice can fall so."""
    @property
    def actions(self) -> list[int]:
        """The action numbers that make it."""

@final
class Moves(Sequence[Move]):
    """The legal moves of a position. `in` takes text too."""

    def __len__(self) -> int: ...
    @overload
    def __getitem__(self, index: int, /) -> Move: ...
    @overload
    def __getitem__(self, index: slice, /) -> list[Move]: ...
    def __iter__(self) -> Iterator[Move]: ...

@final
class Game:
    """A refereed game, with its history, names and tags.

    A pickle resumes with the same rolls. A copy gets new dice, so that it knows none of them.
    """

    def __new__(cls, start: str | Position, *, seed: int | None = None) -> Self: ...
    @property
    def start(self) -> Position: ...
    @property
    def position(self) -> Position: ...
    @property
    def history(self) -> list[str]:
        """The moves and rolls so far."""
    @property
    def is_over(self) -> bool: ...
    @property
    def outcome(self) -> Outcome | None: ...
    @property
    def claimable_draw(self) -> str | None:
        """Why the player to move may claim a draw."""
    @property
    def names(self) -> list[str]:
        """By player. A name that is not known is empty."""
    @property
    def tags(self) -> dict[str, str]: ...
    @property
    def warnings(self) -> list[str]:
        """What the reader of its file repaired or doubts."""
    def set_name(self, player: int, name: str) -> None: ...
    def set_tag(self, name: str, value: str) -> None:
        """An empty value removes the tag."""
    def legal_moves(self) -> Sequence[Move]: ...
    def play(self, mv: Move | str, /) -> None:
        """Plays a move or enters a roll, or raises `RuleError`."""
    def roll(self) -> str:
        """Rolls the dice, and returns what fell."""
    def undo(self) -> str:
        """Takes back the last move or roll, and returns it."""
    def resign(self, player: int) -> None: ...
    def claim_draw(self) -> None: ...
    def export(self) -> str:
        """The game as PGN, PDN or a backgammon match."""
    def save(self) -> str:
        """JSON that every later release loads, in Python, Rust and the `rules` command."""
    @staticmethod
    def load(saved: str) -> Game: ...

@final
class Env:
    """One game that is played by action numbers. It rolls, and takes every draw that it can claim.

    A pickle resumes with the same rolls. A copy gets new dice, so that it knows none of them.
    """

    def __new__(
        cls, start: str | Position, *, seed: int | None = None, max_plies: int = 5_000
    ) -> Self: ...
    @property
    def start(self) -> Position: ...
    @property
    def position(self) -> Position:
        """The position before the move that is being made."""
    @property
    def player(self) -> int:
        """Who acts next. Players need not alternate."""
    @property
    def is_over(self) -> bool: ...
    @property
    def rewards(self) -> list[float]:
        """By player. They are 0 until the rules end the game."""
    def observation(self) -> NDArray[np.float32]: ...
    def mask(self) -> NDArray[np.bool_]: ...
    def legal_actions(self) -> list[int]: ...
    def random_action(self) -> int: ...
    def action_text(self, action: int) -> str: ...
    def step(self, action: int) -> tuple[bool, bool]:
        """Takes an action, and returns whether the game is terminated, and whether truncated."""
    def reset(self) -> None: ...

# The rest is private to the package.

def variants() -> list[tuple[str, list[str]]]: ...

@final
class Reader:
    def __new__(
        cls, path: str | os.PathLike[str], part: tuple[int, int] | None, variant: str | None
    ) -> Self: ...
    def open(self) -> Game | None: ...
    def check(self) -> tuple[Any, ...] | None: ...

@final
class Samples:
    def __new__(cls, like: Position) -> Self: ...
    def __len__(self) -> int: ...
    def add(self, game: Game) -> None: ...
    def take(
        self, count: int
    ) -> tuple[NDArray[np.float32], NDArray[np.uint16], NDArray[np.float32]]: ...

_Last: TypeAlias = tuple[NDArray[np.float32], NDArray[np.uint8]]

@final
class Batch:
    def __new__(cls, model: Env, tables: int, starts: list[Position]) -> Self: ...
    def position(self, table: int) -> Position: ...
    def observe(self, arrays: Step, last: _Last) -> None: ...
    def reset(self, table: int | None, arrays: Step, last: _Last) -> None: ...
    def step(self, actions: NDArray[np.int64], arrays: Step, last: _Last) -> None: ...
    def random_actions(self) -> NDArray[np.int64]: ...
    def begin_search(
        self,
        selection: tuple[int, bool],
        exploration: float,
        noise: tuple[float, float],
        temperature: float,
        reuse: bool,
    ) -> None: ...
    def leaves(self, observations: NDArray[np.float32], masks: NDArray[np.bool_]) -> int: ...
    def judge(self, priors: NDArray[np.float32], values: NDArray[np.float32]) -> None: ...
    def choices(self) -> tuple[NDArray[np.int64], NDArray[np.float32], NDArray[np.float32]]: ...
