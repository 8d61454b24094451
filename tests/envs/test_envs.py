"""The environments pass their libraries' own tests, and play the game of the plain rules."""

import copy
import pickle
import random
import subprocess
import sys
from collections import Counter
from itertools import permutations

import numpy as np
import pyspiel
import pytest
from open_spiel.python import rl_environment
from open_spiel.python.algorithms import mcts
from open_spiel.python.observation import make_observation
from pettingzoo.test import api_test, render_test, seed_test

import huandoku
from huandoku import Illegal, Piece, Position, Unreadable, envs, preset
from huandoku.solver.players.simulation import Simulation
from support.cases import ROOT
from support.games import random_rules

RULES = {
    "simple": preset("simple"),
    "suits": preset("suits"),
    "pasture": preset("pasture"),
    "alone": preset("simple", 4, players=1),
    "sixteen": preset("simple", 4, players=16, last_seat="wins"),
    "one-cell": preset(rows=1, columns=1, box=(1, 1), players=2),
    "jigsaw": preset(
        "simple", 4, regions=("none", "3x3x", "1122", "甲甲乙乙"), blocked=("r2c2",), shapes=("X./.X", "X..X")
    ),
    "mnk": preset("mnk", rows=3, columns=5),
    "revival": preset("suits", 6, revival="always"),
    "raids": preset("pasture", 4, pieces=6, raid_after=1, raid_size=2, last_seat="wins"),
}
for_each_rule_set = pytest.mark.parametrize("rules", RULES.values(), ids=RULES)
#: Enough for raids in the nine-seat pasture.
PLIES = 150


def after(rules, moves, **options):
    """An environment and a state after the same moves."""
    env, state = envs.pettingzoo(rules, **options), envs.openspiel(rules, **options).new_initial_state()
    for move in moves:
        for action in env.actions.encode(move):
            env.step(action)
            state.apply_action(action)
    return env, state


def mask_of(env, agent=None):
    return np.flatnonzero(env.observe(agent or env.agent_selection)["action_mask"]).tolist()


def shown(env, parts):
    """The position and the picks, from an observation alone."""

    def seats(name):
        return frozenset(int(index) + 1 for index in np.flatnonzero(parts[name]))

    pieces = {
        row * env.rules.columns + column: Piece(seat + 1, parts["suits"][:, row, column].argmax())
        for seat, row, column in np.argwhere(parts["seats"]).tolist()
    }
    statuses = {name: seats(name) for name in ("doomed", "revived", "gone", "spent")}
    assert seats("winner") == {env.position.winner} - {None}
    assert sum(1 << cell for cell in np.flatnonzero(parts["playable"]).tolist()) == env.rules.playable
    [turn] = seats("turn") or [env.position.turn]
    position = Position.diagram(
        env.rules, pieces, turn, streak=parts["streak"].argmax(1).tolist(), **statuses
    )
    return position, tuple(np.flatnonzero(parts["picks"]))


def offered_moves(state):
    """Each move that the offered actions lead to, as often as there are ways to it."""
    for action in state.legal_actions():
        child = state.child(action)
        if child.picks:
            assert child.legal_actions() and child.current_player() == state.current_player()
            yield from offered_moves(child)
        else:
            yield child.moves[-1]


def in_a_raid():
    """An environment and a state after the first of two picks."""
    rng = random.Random(0)
    env, state = after(RULES["raids"], [])
    while not env.picks:
        env.step(action := rng.choice(mask_of(env)))
        state.apply_action(action)
    return env, state


def python(*words, **options):
    done = subprocess.run([sys.executable, *words], capture_output=True, **options)
    assert done.returncode == 0, done.stderr.decode()
    return done.stdout.decode()


@for_each_rule_set
@pytest.mark.filterwarnings("ignore:Observation is not a NumPy array", "ignore:Observation space for each")
@pytest.mark.filterwarnings("ignore:Action mask numpy array is all zeros")
def test_pettingzoo_accepts_it(rules):
    def make(**options):
        env = envs.pettingzoo(rules, max_plies=PLIES, **options)
        for number, agent in enumerate(env.agents):
            env.action_space(agent).seed(number)
        return env

    api_test(make(), num_cycles=PLIES)
    seed_test(make, num_cycles=PLIES)
    render_test(make)


@for_each_rule_set
def test_openspiel_accepts_it(rules):
    pyspiel.random_sim_test(envs.openspiel(rules, max_plies=PLIES), num_sims=1, serialize=True, verbose=False)


def test_both_play_the_game_of_the_rules():
    rng, met = random.Random(1), Counter()
    drawn = [random_rules(rng) for _ in range(40)]
    drawn += [preset("pasture", 4, pieces=8, raid_after=1, raid_size=size) for size in (1, 2, 3) * 2]
    crowded = {"rows": 2, "columns": 2, "box": (1, 1), "suit_limit": (2, 2, 1), "raid_after": 1}
    drawn += [preset("pasture", 4, players=2, **crowded)] * 8
    for rules in [*drawn, *(rules for name, rules in RULES.items() if name != "pasture")]:
        (env, state), position = after(rules, [], max_plies=60), Position.start(rules)
        while not state.is_terminal():
            assert mask_of(env) == state.legal_actions()
            assert env.agent_selection == f"seat_{position.turn}" == f"seat_{state.current_player() + 1}"
            if not env.picks:
                moves = position.legal_moves()
                assert all(env.actions.decode(*env.actions.encode(move)) == move for move in moves)
                if moves[0].kind != "raid":
                    assert sorted(map(env.actions.decode, mask_of(env))) == sorted(moves)
                elif len(moves) < 30:
                    ways = {move: len(list(permutations(move.cells))) for move in moves}
                    assert Counter(offered_moves(state)) == ways
                    met[f"raid of {len(moves[0].cells)}"] += 1
                met[moves[0].kind] += 1
            env.step(action := rng.choice(mask_of(env)))
            state.apply_action(action)
            position = position if env.picks else huandoku.play(position, env.moves[-1])
            seat = rng.choice(rules.seats)
            vector = env.observe(f"seat_{seat}")["observation"]
            assert vector.tolist() == state.observation_tensor(seat - 1)
            assert shown(env, env.split(vector)) == (position, state.picks) == (state.position, env.picks)
            assert np.flatnonzero(env.split(vector)["observer"]).tolist() == [seat - 1]
            assert seat == position.turn or not mask_of(env, f"seat_{seat}")
        assert len(state.history()) <= state.get_game().max_game_length()
        assert list(env.rewards.values()) == state.returns() and not mask_of(env)
        assert set(env.terminations.values()) == {position.is_over} != set(env.truncations.values())
        assert huandoku.parse(env.render()).pieces() == position.pieces()
        met[env.ending] += 1
    assert len(met) == 13 and min(met.values()) >= 3 and met["place"] > 700 and met["raid"] > 30, met


def test_a_raid_with_too_few_targets_takes_them_all():
    limits = {"rows": 2, "columns": 3, "box": (1, 1), "number_limit": (1, 1, 1)}
    rules = preset("pasture", 4, players=2, pieces=8, raid_after=1, **limits)
    _, state = after(
        rules, ["r1c1:metal", "r1c2:wood", "r2c2:metal", "r2c1:wood", "back:r1c1", "back:r1c2", "r1c3:wood"]
    )
    assert list(map(str, offered_moves(state))) == ["raid:r1c3+r2c2"] * 2


def test_the_nine_seat_pasture_offers_every_target():
    rng, (env, _), raids = random.Random(2), after(RULES["pasture"], []), 0
    while raids < 5:
        first = next(env.position.generate_moves())
        if first.kind == "raid":
            targets = {
                cell for cell, piece in env.position.pieces().items() if piece.seat != env.position.turn
            }
            assert {env.actions.decode(pick).cells[0] for pick in mask_of(env)} == targets - set(env.picks)
            raids += len(env.picks) == 2
        env.step(rng.choice(mask_of(env)))
    assert huandoku.play(Position.start(env.rules), env.moves) == env.position


def test_games_stop_where_simulate_stops_them():
    endings, rules = Counter(), preset("pasture", 4, players=2, pieces=8)
    simulation = Simulation(Position.start(rules), ("random",) * 2, max_plies=24)
    for number in range(30):
        statistics, records = simulation.run([number], huandoku.Budget(None), kept=number + 1)
        env, state = after(rules, records[number], max_plies=24)
        assert +statistics.endings == {env.ending: 1} and state.is_terminal()
        assert all(info == {"ending": env.ending} for info in env.infos.values())
        endings[env.ending] += 1
    assert endings["repeated"] >= 3 and endings["unfinished"] >= 3, endings


LAST_SEAT = preset(rows=1, columns=2, box=(1, 1), players=3, last_seat="wins")


@pytest.mark.parametrize(
    ("rules", "record", "returns"),
    [
        (preset("mnk"), "r1c1 r2c1 r1c2 r2c2 r3c3 r2c3", [-1, 1]),
        (preset("mnk"), "r1c1 r2c2 r1c2 r1c3 r3c1 r2c1 r2c3 r3c2 r3c3", [0, 0]),
        (preset("mnk", players=1), "r1c1 r1c2 r1c3", [1]),
        (LAST_SEAT, "r1c1 r1c2 out out", [-0.5, 1, -0.5]),  # won on seat 1's move
        (preset("pasture", 4, rows=1, columns=1, box=(1, 1), players=3, last_seat="wins"),
         "r1c1:metal out out", [1, -0.5, -0.5]),  # the losers are gone
    ],
)  # fmt: skip
def test_rewards(rules, record, returns):
    env, state = after(rules, record.split(), max_plies=len(record.split()))
    collected = {}
    for agent in env.agent_iter():
        _, collected[agent], terminated, truncated, _ = env.last()
        assert terminated and not truncated
        env.step(None)
    assert [collected[agent] for agent in env.possible_agents] == state.returns() == returns
    for late in (lambda: env.step(None), lambda: state.apply_action(0)):
        with pytest.raises(Illegal, match="the game is over"):
            late()


def test_a_refused_action_changes_nothing():
    env, state = in_a_raid()
    [picked] = env.actions.picks(env.picks)
    [own, *_] = env.actions.picks(
        c for c, it in env.position.pieces().items() if it.seat == env.position.turn
    )
    before = env.render(), mask_of(env), state.history()
    assert "# picked: r" in before[0] and huandoku.parse(before[0]) == env.position
    for action, words in [(picked, "picked already"), (own, "not legal"), (0, "raid"), (999, "0 to 66")]:
        for take in (env.step, state.apply_action):
            with pytest.raises(huandoku.HuandokuError, match=words):
                take(action)
    for action in (None, -1, 1.0, "r1c1"):
        with pytest.raises(Unreadable, match="an action is a whole number"):
            env.step(action)
    assert (env.render(), mask_of(env), state.history()) == before and str(state) == before[0]


@pytest.mark.parametrize(
    "call",
    [
        lambda: envs.pettingzoo(huandoku.parse()),
        lambda: envs.openspiel("simple"),
        lambda: envs.pettingzoo(preset(), max_plies=0),
        lambda: envs.openspiel(preset(), max_plies=2**31),
        lambda: envs.openspiel(preset(), max_plies=None),
        lambda: envs.pettingzoo(preset(), render_mode="rgb_array"),
        lambda: envs.pettingzoo(preset()).observe("seat_0"),
        lambda: envs.Actions(preset()).encode("back:r1c1"),
        lambda: envs.Actions(preset()).decode(0, 1),
        lambda: envs.Actions(preset()).decode(),
        lambda: envs.openspiel(preset()) and pyspiel.load_game("huandoku(rules=suits)"),
    ],
)
def test_bad_arguments(call):
    with pytest.raises(Unreadable):
        call()


def copies(value):
    return copy.deepcopy(value), pickle.loads(pickle.dumps(value))


def test_games_of_many_rule_sets_read_back():
    games = [envs.openspiel(rules, max_plies=77) for rules in RULES.values()]
    for game, rules in zip(games, RULES.values(), strict=True):
        for twin in (pyspiel.load_game(str(game)), *copies(game)):
            assert (twin.rules, twin.max_plies, str(twin)) == (rules, 77, str(game))
            assert twin.new_initial_state().position == Position.start(rules)
    assert pyspiel.load_game("huandoku").rules == preset()


def test_copies_go_their_own_way():
    env, state = in_a_raid()
    game, text = state.get_game(), str(state)
    _, restored = pyspiel.deserialize_game_and_state(pyspiel.serialize_game_and_state(game, state))
    states = [
        state.clone(),
        copy.copy(state),
        *copies(state),
        restored,
        game.deserialize_state(state.serialize()),
    ]
    ends = set()
    for twin in [*states, *copies(env), state, env]:
        assert str(state) == text or twin is env
        is_state, rng = isinstance(twin, pyspiel.State), random.Random(3)
        while not twin.ending:
            if is_state:
                twin.apply_action(rng.choice(twin.legal_actions()))
            else:
                twin.step(rng.choice(mask_of(twin)))
        ends.add((twin.moves, twin.ending))
    assert len(ends) == 1 and len({twin.history_str() for twin in [*states, state]}) == 1


def test_a_clone_remembers_repetitions_for_itself():
    rules = preset("pasture", 4, rows=1, columns=2, box=(1, 1), players=1)
    _, state = after(rules, ["r1c1:metal", *["r1c2:wood", "back:r1c2"] * 2])
    [place] = state.legal_actions()
    assert [state.child(place).ending for _ in range(2)] == ["repeated"] * 2 and not state.ending


def test_openspiel_tools_take_it():
    game, rng = envs.openspiel(preset("mnk")), np.random.RandomState(0)
    state, seen = after(game.rules, ["r1c1", "r2c1", "r1c2", "r2c2"])[1], make_observation(game)
    seen.set_from(state, 0)
    assert seen.dict["seats"][1].tolist() == [[0, 0, 0], [1, 1, 0], [0, 0, 0]]
    bot = mcts.MCTSBot(game, 2, 50, mcts.RandomRolloutEvaluator(1, rng), random_state=rng)
    assert state.action_to_string(bot.step(state)) == "r1c3" and state.string_to_action("r1c3") == 2
    assert rl_environment.Environment(game).reset().observations["legal_actions"] == [list(range(9)), []]


@pytest.mark.slow
def test_in_a_new_process():
    """Nothing loads early, a missing extra is named, the functions stay functions, and a pickle opens."""
    code = """if True:
        import pickle, sys, huandoku
        assert "huandoku.envs" not in sys.modules
        makers, rules = ("pettingzoo", "openspiel"), huandoku.preset()
        assert huandoku.envs and not {"pettingzoo", "gymnasium", "pyspiel", "numba"} & set(sys.modules)
        sys.modules.update(pettingzoo=None, pyspiel=None)
        for name in makers:
            try:
                getattr(huandoku.envs, name)(rules)
            except huandoku.Refused as error:
                print(error)
        del sys.modules["pettingzoo"], sys.modules["pyspiel"]
        print(pickle.load(sys.stdin.buffer))
        assert all(getattr(huandoku.envs, name)(rules) for name in makers * 2)
    """
    _, state = in_a_raid()
    assert python("-c", code, input=pickle.dumps(state)).splitlines() == [
        'envs.pettingzoo needs an extra: pip install "huandoku[pettingzoo]"',
        'envs.openspiel needs an extra: pip install "huandoku[openspiel]"',
        *str(state).splitlines(),
    ]


@pytest.mark.slow
def test_the_example():
    script = ROOT / "examples" / "against_openspiel.py"
    first, last = python(script, "--games=1", "--simulations=3", "--playouts=20").splitlines()
    assert first.startswith("MCTS in seat 1 of 9: ") and last.startswith("Wins: MCTS ")
