"""Many games that are stepped and searched together."""

import copy
from collections.abc import Callable, Sequence
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._native import Env, Position
from ._types import Choices, Step

Network: TypeAlias = Callable[[NDArray[np.float32], NDArray[np.bool_]], tuple[ArrayLike, ArrayLike]]


class VectorEnv:
    """Tables of one game, which take one action each at every step, without the GIL.

    A game that ends is replaced in the same step. `start` is a game's name, a position, or several
    positions for each new game to choose from. A game is truncated at `max_plies` moves and rolls.

    A pickle resumes with the same rolls. A copy gets new dice, so that it knows none of them.
    """

    def __init__(
        self,
        start: str | Position | Sequence[Position],
        tables: int,
        *,
        seed: int | None = None,
        max_plies: int = 5_000,
    ) -> None:
        starts: list[Position] = []
        if not isinstance(start, str | Position):
            starts = list(start)
            if not starts:
                raise ValueError("there must be at least one start")
            start = starts[0]
        model = Env(start, seed=seed, max_plies=max_plies)
        self._batch = _native.Batch(model, tables, starts)
        self.tables = tables
        self.player_count = len(model.start.player_names)
        self.observation_shape = model.start.observation_shape
        self.action_count = model.start.action_count
        self.last_observations = np.zeros((tables, *self.observation_shape), np.float32)
        """For each table, the observation at which a game was last truncated."""
        self.last_players = np.zeros(tables, np.uint8)
        """Whose view that observation takes."""

    def observe(self) -> Step:
        """The games as they stand."""
        out = self._arrays()
        self._batch.observe(out, self._last())
        return out

    def reset(self, table: int | None = None) -> Step:
        """Begins a new game at every table, or at one."""
        out = self._arrays()
        self._batch.reset(table, out, self._last())
        return out

    def step(self, actions: ArrayLike, *, out: Step | None = None) -> Step:
        """Takes an action at each table. If one is not legal, nothing changes.

        It writes straight into new arrays, or into those of `out`, which is faster.
        """
        numbers = np.asarray(actions).astype(np.int64, "C", "same_kind", copy=False)
        if numbers.shape != (self.tables,):
            raise ValueError(f"the actions have the shape {numbers.shape}, not ({self.tables},)")
        if out is None:
            out = self._arrays()
        self._batch.step(numbers, out, self._last())
        return out

    def random_actions(self) -> NDArray[np.int64]:
        """A legal action for each table, chosen at random."""
        return self._batch.random_actions()

    def position(self, table: int) -> Position:
        """The position at one table, before the move that is being made."""
        return self._batch.position(table)

    def search(
        self,
        network: Network,
        simulations: int,
        *,
        gumbel: bool = False,
        exploration: float = 1.5,
        noise: tuple[float, float] = (1.0, 0.0),
        temperature: float = 0.0,
        reuse: bool = True,
    ) -> Choices:
        """Monte Carlo tree search at every table, with dice of its own. It takes no action.

        `network(observations, masks)` gets at most one leaf from each table. It returns a row of
        priors for each (weights, not logits), and the value for the player who acts there. With more
        than two players it may return a row of values, starting from that player.

        `gumbel` selects by sequential halving, which suits a few simulations. `noise` is the alpha
        and the share of Dirichlet noise at the root. At `temperature` 0 the best action is chosen,
        and at 1 one is sampled. `reuse` keeps what the last search found below the new root.
        """
        self._batch.begin_search((simulations, gumbel), exploration, noise, temperature, reuse)
        while True:
            observations, masks = self._arrays()[:2]
            count = self._batch.leaves(observations, masks)
            if count == 0:
                break
            priors, values = network(observations[:count], masks[:count])
            self._batch.judge(_flat(priors), _flat(values))
        actions, policies, found = self._batch.choices()
        return Choices(actions, policies.reshape(self.tables, self.action_count), found)

    def __copy__(self) -> "VectorEnv":
        return copy.deepcopy(self)

    def _arrays(self) -> Step:
        return Step(
            np.empty((self.tables, *self.observation_shape), np.float32),
            np.empty((self.tables, self.action_count), np.bool_),
            np.empty(self.tables, np.uint8),
            np.zeros((self.tables, self.player_count), np.float32),
            np.zeros(self.tables, np.bool_),
            np.zeros(self.tables, np.bool_),
        )

    def _last(self) -> tuple[NDArray[np.float32], NDArray[np.uint8]]:
        return self.last_observations, self.last_players


def _flat(numbers: ArrayLike) -> NDArray[np.float32]:
    return np.asarray(numbers, np.float32).ravel()
