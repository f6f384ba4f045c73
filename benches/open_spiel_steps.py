#!/usr/bin/env python3
"""Measures OpenSpiel's steps a second, to set beside `rules simulate --observe`.

A step fetches the observation and the mask, and takes a random legal action. Rolls are made but not
counted, and a game that ends is begun again. OpenSpiel is called from Python, as its users call it, so
its figures include Python. Each is the best round, in CPU time, of the faster of two ways to observe:
as a list, or into a NumPy array.

    pip install open_spiel==2.0.2
    benches/open_spiel_steps.py [--seconds 0.3] [--rounds 5]
"""

import argparse
import random
import time
from collections.abc import Callable

import pyspiel
from open_spiel.python.observation import make_observation

# Our game and variant, and OpenSpiel's. Its backgammon step plays two dice where ours plays one, and
# its Chinese checkers step is one hop where ours is half a move.
GAMES: dict[str, str] = {
    "chess": "chess",
    "backgammon, cubeless": "backgammon",
    "checkers": "checkers",
    "halma, star2x10": "chinese_checkers",
    "ludo, maedn for two": "maedn",
    "tictactoe": "tic_tac_toe",
}
STEPS_PER_CLOCK_READING = 200

Observe = Callable[[pyspiel.State, int], object]


def steps_per_second(game: pyspiel.Game, observe: Observe, seconds: float) -> float:
    """Plays random games for about `seconds` of CPU time."""
    rng = random.Random(1)
    state = game.new_initial_state()
    steps = 0
    started = time.process_time()
    while (elapsed := time.process_time() - started) < seconds or steps == 0:
        for _ in range(STEPS_PER_CLOCK_READING):
            while (player := state.current_player()) < 0:
                if state.is_terminal():
                    state = game.new_initial_state()
                else:
                    rolls, chances = zip(*state.chance_outcomes())
                    state.apply_action(rng.choices(rolls, chances)[0])
            observe(state, player)
            state.legal_actions_mask()
            state.apply_action(rng.choice(state.legal_actions()))
        steps += STEPS_PER_CLOCK_READING
    return steps / elapsed


def main() -> None:
    parser = argparse.ArgumentParser(description="Measures OpenSpiel's steps a second.")
    parser.add_argument("--seconds", type=float, default=0.3, help="the length of a round")
    parser.add_argument("--rounds", type=int, default=5, help="how many rounds to take the best of")
    args = parser.parse_args()
    if args.seconds <= 0 or args.rounds < 1:
        parser.error("--seconds and --rounds must be positive")

    print("thousands of steps a CPU second, Python included")
    for ours, theirs in GAMES.items():
        game = pyspiel.load_game(theirs)
        ways: list[Observe] = [pyspiel.State.observation_tensor, make_observation(game).set_from]
        rounds = (steps_per_second(game, way, args.seconds) for way in ways * args.rounds)
        print(f"{ours:22}{max(rounds) / 1000:8.0f}")


if __name__ == "__main__":
    main()
