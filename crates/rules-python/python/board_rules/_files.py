"""Reading files of games."""

import os
import warnings
from collections.abc import Iterator
from typing import Literal, TypeAlias

import numpy as np

from . import _native
from ._native import Game, Position
from ._types import FileError, Report, Samples

Path: TypeAlias = str | os.PathLike[str]
Part: TypeAlias = tuple[int, int] | None
Errors: TypeAlias = Literal["raise", "warn"]


def read(
    path: Path, *, part: Part = None, variant: str | None = None, errors: Errors = "raise"
) -> Iterator[Game]:
    """The games of a PGN, PDN or match file, or of saves, in any encoding and maybe compressed.

    `part` is a range of bytes in a plain PGN or PDN file. Ranges that cover the file give each game
    once. `variant` is for games that name none. A faulty game raises `FileError`, or with
    `errors="warn"` is left out with a warning.
    """
    return _games(_open(path, part, variant), _Faults(path, part, errors))


def check(path: Path, *, part: Part = None, variant: str | None = None) -> Iterator[Report]:
    """A report on each game, faulty or not. It checks every move, and is faster than `read`."""
    return map(Report._make, iter(_open(path, part, variant).check, None))


def batches(
    path: Path,
    size: int,
    *,
    like: Position | None = None,
    part: Part = None,
    variant: str | None = None,
    errors: Errors = "raise",
) -> Iterator[Samples]:
    """The actions of a file's games, `size` at a time. The last batch may be smaller.

    The tensors are those of the position `like`, or else of the first game. A game that needs others
    counts as faulty. The other arguments are those of `read`.
    """
    if size < 1:
        raise ValueError(f"the size must be at least 1, not {size}")
    faults = _Faults(path, part, errors)
    return _batches(_games(_open(path, part, variant), faults), size, like, faults)


class _Faults:
    """Tells the caller of a faulty game."""

    def __init__(self, path: Path, part: Part, errors: Errors) -> None:
        if errors not in ("raise", "warn"):
            raise ValueError(f'errors must be "raise" or "warn", not {errors!r}')
        self.place = os.fspath(path)
        if part is not None:
            self.place += f", counting from the first game of bytes {part[0]} to {part[1]}"
        self.raises = errors == "raise"
        self.number = 0

    def tell(self, why: object) -> None:
        if self.raises:
            raise FileError(f"{self.place}: {why}") from None
        warnings.warn(f"{self.place}: {why}", stacklevel=3)


def _open(path: Path, part: Part, variant: str | None) -> _native.Reader:
    if part is not None and not 0 <= part[0] <= part[1]:
        raise ValueError(f"{part} is not a range of bytes")
    try:
        return _native.Reader(path, part, variant)
    except ValueError as why:
        raise FileError(f"{os.fspath(path)}: {why}") from None
    except OSError as why:
        raise type(why)(f"{os.fspath(path)}: {why}") from None


def _games(reader: _native.Reader, faults: _Faults) -> Iterator[Game]:
    while True:
        faults.number += 1
        try:
            game = reader.open()
        except ValueError as why:
            faults.tell(why)
            continue
        if game is None:
            return
        yield game


def _batches(
    games: Iterator[Game], size: int, like: Position | None, faults: _Faults
) -> Iterator[Samples]:
    rows = None
    for game in games:
        like = like or game.start
        if rows is None:
            rows = _native.Samples(like)
        try:
            rows.add(game)
        except ValueError as why:
            faults.tell(f"game {faults.number}: {why}")
        while len(rows) >= size:
            yield _take(rows, size, like)
    if rows and like:
        yield _take(rows, size, like)


def _take(rows: _native.Samples, size: int, like: Position) -> Samples:
    observations, actions, results = rows.take(size)
    observations = observations.reshape(len(actions), *like.observation_shape)
    return Samples(observations, actions.astype(np.int64), results)
