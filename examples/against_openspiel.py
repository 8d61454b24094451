"""OpenSpiel's MCTS takes each seat in turn, and huandoku's strong seat takes all the others."""

import argparse
import tomllib
from pathlib import Path

import numpy as np
from open_spiel.python.algorithms import mcts

import huandoku

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--rules", type=Path, default=Path(__file__).with_name("simple-decisive.toml"))
parser.add_argument("--games", type=int, default=9)
parser.add_argument("--simulations", type=int, default=100, help="of OpenSpiel's MCTS, for each action")
parser.add_argument("--playouts", type=int, help="of a strong seat, for each move")
options = parser.parse_args()

rules = huandoku.parse(**tomllib.loads(options.rules.read_text(encoding="utf-8"))).rules
game = huandoku.envs.openspiel(rules)
rng = np.random.RandomState(0)
evaluator = mcts.RandomRolloutEvaluator(random_state=rng)
bot = mcts.MCTSBot(game, uct_c=2, max_simulations=options.simulations, evaluator=evaluator, random_state=rng)

winners = []
for number in range(options.games):
    seat, state = number % rules.players + 1, game.new_initial_state()
    while not state.is_terminal():
        if state.position.turn == seat:
            state.apply_action(bot.step(state))
        else:
            move = huandoku.computer_move(state.position, "strong", seed=number, playouts=options.playouts)
            for action in game.actions.encode(move):
                state.apply_action(action)
    winner = state.position.winner
    winners.append("nobody" if winner is None else "MCTS" if winner == seat else "a strong seat")
    print(f"MCTS in seat {seat} of {rules.players}: {winners[-1]} wins after {len(state.moves)} plies")

print("Wins:", ", ".join(f"{who} {winners.count(who)}" for who in ("MCTS", "a strong seat", "nobody")))
