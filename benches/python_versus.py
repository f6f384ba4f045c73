#!/usr/bin/env python3
"""Times board_rules beside its Python peers, in one run. It needs Python 3.13 for bulletchess.

    pip install ./crates/rules-python chess bulletchess rust-chess open_spiel==2.0.2
    benches/python_versus.py

Each figure is the best of several rounds, in its thread's CPU time, with the contenders taking turns.
"""

import random
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import board_rules as br
import bulletchess
import chess
import chess.pgn
import pyspiel
import rust_chess
from open_spiel.python.observation import make_observation

ROUNDS = 7
SECONDS = 0.15
TABLES = 64

# OpenSpiel's step plays two dice in backgammon where ours plays one, and one hop in Chinese checkers
# where ours is half a move.
ENVIRONMENTS = {
    "chess": br.Position("chess"),
    "backgammon": br.Position("backgammon", variant="cubeless"),
    "checkers": br.Position("checkers"),
    "chinese_checkers": br.Position("halma", variant="star2x10"),
    "maedn": br.Position("ludo", variant="maedn", players=2),
    "tic_tac_toe": br.Position("tictactoe"),
}

# Does some work, and returns how many items that was.
Work = Callable[[], int]


def nanoseconds(work: Work) -> float:
    items = 0
    started = time.thread_time()
    while (elapsed := time.thread_time() - started) < SECONDS:
        items += work()
    return 1e9 * elapsed / items


def compare(task: str, contenders: dict[str, Work]) -> None:
    """Prints each contender's time for an item, and its ratio to that of the first."""
    rounds = [[nanoseconds(work) for work in contenders.values()] for _ in range(ROUNDS)]
    times = [min(each) for each in zip(*rounds, strict=True)]
    for name, taken in zip(contenders, times, strict=True):
        print(f"{task:18}{name:30}{taken:12,.0f} ns{taken / times[0]:8.1f}x", flush=True)


def random_games(count: int, plies: int) -> list[br.Game]:
    chance = random.Random(1)
    games = [br.Game("chess") for _ in range(count)]
    for game in games:
        while not game.is_over and len(game.history) < plies:
            game.play(chance.choice(game.legal_moves()))
    return games


def moves(games: list[br.Game]) -> None:
    ours: list[tuple[br.Position, br.Move]] = []
    for game in games:
        position = game.start
        for text in game.history:
            ours.append((position, next(m for m in position.legal_moves() if str(m) == text)))
            position = position.play(text)
    positions = [position for position, _ in ours]
    boards = [chess.Board(str(position)) for position in positions]
    theirs = [(board, board.parse_san(str(m))) for board, (_, m) in zip(boards, ours, strict=True)]
    bullets = [bulletchess.Board.from_fen(str(position)) for position in positions]
    rusty = [rust_chess.Board(str(position)) for position in positions]

    def rust_chess_list(board: rust_chess.Board) -> int:
        board.reset_move_generator()
        return len(list(board.generate_legal_moves()))

    compare(
        "list",
        {
            "board_rules": lambda: len([len(p.legal_moves()) for p in positions]),
            "board_rules, as a list": lambda: len([len(list(p.legal_moves())) for p in positions]),
            "python-chess": lambda: len([len(list(b.generate_legal_moves())) for b in boards]),
            "bulletchess": lambda: len([len(b.legal_moves()) for b in bullets]),
            "rust-chess": lambda: len([rust_chess_list(b) for b in rusty]),
        },
    )

    def play() -> int:
        for position, move in ours:
            position.play(move)
        return len(ours)

    def push() -> int:
        for board, move in theirs:
            if board.is_legal(move):
                board.push(move)
                board.pop()
        return len(theirs)

    compare("play", {"board_rules": play, "python-chess": push})


def files(games: list[br.Game], path: Path) -> None:
    path.write_text("\n".join(game.export() for game in games), "utf-8")

    def python_chess() -> int:
        # This visitor checks the moves and builds no tree.
        with path.open(encoding="utf-8") as file:
            while chess.pgn.read_game(file, Visitor=chess.pgn.BoardBuilder):
                pass
        return len(games)

    compare(
        "pgn",
        {
            "board_rules check": lambda: sum(1 for _ in br.check(path)),
            "board_rules read": lambda: sum(1 for _ in br.read(path)),
            "python-chess": python_chess,
        },
    )


def steps(name: str, start: br.Position) -> None:
    envs = br.VectorEnv(start, TABLES, seed=1)
    out = envs.observe()

    def ours(out: br.Step | None) -> int:
        for _ in range(100):
            envs.step(envs.random_actions(), out=out)
        return 100 * TABLES

    game = pyspiel.load_game(name)
    observe = make_observation(game).set_from
    chance = random.Random(1)
    state = game.new_initial_state()

    def open_spiel() -> int:
        """Its fastest way, with no mask. Rolls are made, but not counted."""
        nonlocal state
        for _ in range(200):
            while (player := state.current_player()) < 0:
                if state.is_terminal():
                    state = game.new_initial_state()
                else:
                    rolls, chances = zip(*state.chance_outcomes(), strict=True)
                    state.apply_action(chance.choices(rolls, chances)[0])
            observe(state, player)
            state.apply_action(chance.choice(state.legal_actions()))
        return 200

    compare(
        name,
        {
            "board_rules": lambda: ours(out),
            "board_rules, new arrays": lambda: ours(None),
            "OpenSpiel": open_spiel,
        },
    )


def main() -> None:
    games = random_games(500, 80)
    moves(games[:20])
    with tempfile.TemporaryDirectory() as folder:
        files(games, Path(folder) / "games.pgn")
    for name, start in ENVIRONMENTS.items():
        steps(name, start)


if __name__ == "__main__":
    main()
