"""Every game as a PettingZoo environment. It needs `pip install board-rules[pettingzoo]`."""

from typing import Any, TypeAlias

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv

from ._native import Env, Position

__all__ = ["BoardEnv", "env"]

Observation: TypeAlias = dict[str, NDArray[Any]]


def env(
    start: str | Position, *, max_plies: int = 5_000, render_mode: str | None = None
) -> "BoardEnv":
    """An environment for the game with this name, or for games from this position."""
    return BoardEnv(start, max_plies, render_mode)


class BoardEnv(AECEnv[str, Observation, Any]):
    """An observation takes the view of the agent whose turn it is. The others have empty masks.

    An agent may act several times in a row. An illegal action raises `ValueError`.
    """

    def __init__(self, start: str | Position, max_plies: int, render_mode: str | None) -> None:
        if render_mode not in (None, "ansi"):
            raise ValueError(f'the render mode must be "ansi" or None, not {render_mode!r}')
        self._env = Env(start, max_plies=max_plies)
        self._max_plies = max_plies
        first = self._env.start
        self.render_mode = render_mode
        self.metadata = {"name": first.game, "render_modes": ["ansi"], "is_parallelizable": False}
        self.possible_agents = [f"player_{seat}" for seat in range(len(first.player_names))]
        self.action_spaces = {
            agent: spaces.Discrete(first.action_count) for agent in self.possible_agents
        }
        self.observation_spaces = {agent: _space(first) for agent in self.possible_agents}
        self.reset()

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is None:
            self._env.reset()
        else:
            self._env = Env(self._env.start, seed=seed, max_plies=self._max_plies)
        self.agents = list(self.possible_agents)
        self.agent_selection = self.agents[self._env.player]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos = {agent: {} for agent in self.agents}

    def observe(self, agent: str) -> Observation:
        mask = self._env.mask() & (agent == self.possible_agents[self._env.player])
        return {"observation": self._env.observation(), "action_mask": mask.astype(np.int8)}

    def step(self, action: int | None) -> None:
        if self._env.is_over:
            self._was_dead_step(action)
            return
        if action is None:
            raise ValueError(f"{self.agent_selection} must act")
        terminated, truncated = self._env.step(action)
        self.agent_selection = self.agents[self._env.player]
        self.rewards = dict(zip(self.agents, self._env.rewards, strict=True))
        self._cumulative_rewards = dict(self.rewards)
        self.terminations = dict.fromkeys(self.agents, terminated)
        self.truncations = dict.fromkeys(self.agents, truncated)

    def render(self) -> str | None:
        return self._env.position.diagram() if self.render_mode == "ansi" else None

    def close(self) -> None:
        """It holds nothing that needs closing."""


def _space(start: Position) -> spaces.Space[Any]:
    planes = spaces.Box(0.0, float(np.finfo(np.float32).max), start.observation_shape, np.float32)
    mask = spaces.Box(0, 1, (start.action_count,), np.int8)
    return spaces.Dict({"observation": planes, "action_mask": mask})
