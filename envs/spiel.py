"""An episode as an OpenSpiel game. Importing this registers the game `huandoku`."""

import json
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
import pyspiel
from open_spiel.python.observation import IIGObserverForPublicInfoGame

from ..formats.writer import rules_keys
from ..game.errors import Unreadable
from ..game.presets import preset
from ..game.rules import MAX_SEATS, Rules
from ..solver.players.game import DEFAULT_MAX_PLIES
from . import observation
from .episode import Episode, EpisodeView, losing_reward


def parameters(rules: Rules, max_plies: int) -> dict[str, Any]:
    """All that a game is made from. `rules` is JSON with semicolons, as commas separate the parameters."""
    max_plies = Episode(rules, max_plies).max_plies
    return {"rules": json.dumps(rules_keys(rules), separators=(";", ":")), "max_plies": max_plies}


def _read_rules(text: str) -> Rules:
    try:
        return preset(**json.loads(text.replace(";", ",")))
    except (json.JSONDecodeError, TypeError):
        raise Unreadable("{text!r:.40} is not a rule set as envs.openspiel writes it", text=text) from None


_DEFAULTS = parameters(preset(), DEFAULT_MAX_PLIES)


def _game_type(is_zero_sum: bool) -> Any:
    kinds = pyspiel.GameType
    return kinds(
        short_name="huandoku",
        long_name="Huandoku",
        dynamics=kinds.Dynamics.SEQUENTIAL,
        chance_mode=kinds.ChanceMode.DETERMINISTIC,
        information=kinds.Information.PERFECT_INFORMATION,
        utility=kinds.Utility.ZERO_SUM if is_zero_sum else kinds.Utility.GENERAL_SUM,
        reward_model=kinds.RewardModel.TERMINAL,
        max_num_players=MAX_SEATS,
        min_num_players=1,
        provides_information_state_string=True,
        provides_information_state_tensor=False,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification=_DEFAULTS,
    )


class SpielGame(pyspiel.Game):  # type: ignore[misc]
    """Player 0 is seat 1."""

    def __init__(self, params: Mapping[str, Any]) -> None:
        params = {**_DEFAULTS, **params}
        rules = _read_rules(params["rules"])
        start, is_zero_sum = Episode(rules, params["max_plies"]), rules.players > 1
        info = pyspiel.GameInfo(
            num_distinct_actions=len(start.actions),
            max_chance_outcomes=0,
            num_players=rules.players,
            min_utility=losing_reward(rules.players),
            max_utility=1.0,
            utility_sum=0.0 if is_zero_sum else None,
            max_game_length=start.max_plies * start.actions.most_per_move,
        )
        super().__init__(_game_type(is_zero_sum), info, params)
        self.rules, self.actions, self.max_plies = rules, start.actions, start.max_plies

    def __reduce__(self) -> tuple[type["SpielGame"], tuple[dict[str, Any]]]:
        """The library's own pickle would lose these attributes, and not register the game where it opens."""
        return SpielGame, (self.get_parameters(),)

    def new_initial_state(self) -> "SpielState":
        """The empty board."""
        return SpielState(self)

    def make_py_observer(self, iig_obs_type: Any = None, params: Mapping[str, Any] | None = None) -> Any:
        """With perfect recall, the history of actions. Otherwise the position."""
        if params or (iig_obs_type and (iig_obs_type.perfect_recall or not iig_obs_type.public_info)):
            return IIGObserverForPublicInfoGame(iig_obs_type, params)  # it refuses any params
        return Observer(self.rules)


class SpielState(EpisodeView, pyspiel.State):  # type: ignore[misc]
    """OpenSpiel clones and serialises a state by its attributes, of which the episode is the only one."""

    def __init__(self, game: SpielGame) -> None:
        pyspiel.State.__init__(self, game)
        self._episode = Episode(game.rules, game.max_plies)

    def __str__(self) -> str:
        return str(self._episode)

    def __reduce__(self) -> tuple[Callable[..., "SpielState"], tuple[SpielGame, list[int]]]:
        return _replayed, (self.get_game(), self.history())

    def __deepcopy__(self, memo: dict[int, Any]) -> Any:
        return self.clone()

    def current_player(self) -> int:
        """The seat to move, less one. It stays the same through a raid's picks."""
        return int(pyspiel.PlayerId.TERMINAL) if self.ending else self.position.turn - 1

    def is_terminal(self) -> bool:
        """Whether the game has ended or is cut off."""
        return self.ending is not None

    def returns(self) -> list[float]:
        """Each player's reward, which is 0 until there is a winner."""
        return self._episode.returns()

    def _legal_actions(self, player: int) -> list[int]:
        return list(self._episode.legal_actions())

    def _apply_action(self, action: int) -> None:
        self._episode.apply(action)

    def _action_to_string(self, player: int, action: int) -> str:
        return str(self._episode.actions.decode(action))


def _replayed(game: SpielGame, history: list[int]) -> SpielState:
    state = game.new_initial_state()
    for action in history:
        state.apply_action(action)
    return state


class Observer:
    """OpenSpiel's PyObserver: `tensor` is the vector, and `dict` has views of its parts."""

    def __init__(self, rules: Rules) -> None:
        self.tensor = np.zeros(observation.size(rules), np.float32)
        self.dict = observation.split(rules, self.tensor)

    def set_from(self, state: SpielState, player: int) -> None:
        """Fill the tensor with what a player sees."""
        self.tensor[:] = observation.observe(state._episode, player + 1)

    def string_from(self, state: SpielState, player: int) -> str:
        """The position as text, which is the same for all."""
        return str(state)


pyspiel.register_game(_game_type(is_zero_sum=True), SpielGame)
