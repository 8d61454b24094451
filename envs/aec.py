"""An episode as a PettingZoo AEC environment."""

from typing import Any, ClassVar, SupportsIndex, cast

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv

from ..game.errors import Illegal, Unreadable
from ..game.message import Message
from ..game.rules import Rules
from . import observation
from .episode import Episode, EpisodeView


class Environment(EpisodeView, AECEnv):  # type: ignore[misc]
    """The agents are seat_1, seat_2 and so on.

    A seat that is gone is skipped, but stays an agent to the end, since its reward depends on that end.
    """

    metadata: ClassVar[dict[str, Any]] = {
        "name": "huandoku_v0",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
    }

    def __init__(self, rules: Rules, max_plies: int, render_mode: str | None) -> None:
        super().__init__()
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise Unreadable("render_mode is ansi, human or None, not {mode!r:.40}", mode=render_mode)
        self._episode = Episode(rules, max_plies)
        self.rules, self.actions, self.render_mode = rules, self._episode.actions, render_mode
        self.possible_agents = [f"seat_{seat}" for seat in rules.seats]
        self.state_space = _binary(observation.size(rules))
        # Each agent has spaces of its own, so that each can be seeded.
        self.action_spaces = {agent: spaces.Discrete(len(self.actions)) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=_binary(observation.size(rules)), action_mask=_binary(len(self.actions))
            )
            for agent in self.possible_agents
        }
        self.reset()

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        """`observation` and `action_mask`."""
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        """The numbers of `actions`."""
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Empty the board. The games have no chance, so the seed changes nothing."""
        self._episode = Episode(self.rules, self._episode.max_plies)
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self.agent_selection = self._mover

    def step(self, action: SupportsIndex | None) -> None:
        """Take the selected agent's action. After the end, each agent steps once with None."""
        if not self.agents:
            raise Illegal(Message("the game is over"))
        if self.ending and action is None:
            self._was_dead_step(action)
            return
        self._episode.apply(cast(SupportsIndex, action))
        self.agent_selection = self._mover
        if self.ending:
            is_cut_off = self._episode.is_cut_off
            self.rewards = dict(zip(self.agents, self._episode.returns(), strict=True))
            self.terminations = dict.fromkeys(self.agents, not is_cut_off)
            self.truncations = dict.fromkeys(self.agents, is_cut_off)
            self.infos = {agent: {"ending": self.ending} for agent in self.agents}
            self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()

    def observe(self, agent: str) -> dict[str, NDArray[np.int8]]:
        """The mask is all zeros for an agent that is not to move."""
        if agent not in self.possible_agents:
            raise Unreadable(
                "the agents are seat_1 to seat_{last}, not {agent!r:.40}",
                last=self.rules.players,
                agent=agent,
            )
        mask = np.zeros(len(self.actions), np.int8)
        if agent == self._mover:
            mask[list(self._episode.legal_actions())] = 1
        seat = self.possible_agents.index(agent) + 1
        return {"observation": observation.observe(self._episode, seat), "action_mask": mask}

    def state(self) -> NDArray[np.int8]:
        """The observation, with no observer."""
        return observation.observe(self._episode, None)

    def split(self, vector: NDArray[np.generic]) -> dict[str, NDArray[np.generic]]:
        """The parts of an observation by name, each in its shape."""
        return observation.split(self.rules, vector)

    def render(self) -> str | None:
        """The position as text. The mode "human" prints it instead."""
        if self.render_mode != "human":
            return str(self._episode)
        print(self._episode, end="\n\n")
        return None

    def close(self) -> None:
        """Nothing is held open. PettingZoo wants this of any environment that renders."""

    @property
    def _mover(self) -> str:
        return self.possible_agents[self.position.turn - 1]


def _binary(length: int) -> spaces.Box:
    return spaces.Box(0, 1, (length,), np.int8)
