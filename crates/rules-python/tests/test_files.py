import gzip
import random
from concurrent.futures import ThreadPoolExecutor
from itertools import chain

import numpy as np
import pytest
from dask.distributed import Client

import board_rules as br

QUOTED = '{As in this game: 1. e4 1-0\n\n[Event "Quoted"]\n[White "Nobody"]\n\n1. d4 *} '


def random_game(name, number, plies):
    chance = random.Random(number)
    game = br.Game(name, seed=number)
    game.set_name(0, f"Zoë {number}")
    game.set_tag("Round", str(number))
    while not game.is_over and len(game.history) < plies:
        game.play(chance.choice(game.legal_moves()))
    return game


def write(path, name, count, plies=12, newline="\n"):
    games = [random_game(name, number, plies) for number in range(1, count + 1)]
    path.write_text("\n".join(game.export() for game in games), "utf-8", newline=newline)
    return games


def summary(games):
    return [(game.names, game.tags["Round"], game.history) for game in games]


def parts(path, size):
    return [(start, start + size) for start in range(0, path.stat().st_size, size)]


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(("name", "file"), [("chess", "a.pgn"), ("draughts", "a.pdn")])
def test_parts_of_any_size_give_each_game_once(tmp_path, name, file, newline):
    path = tmp_path / file
    expected = summary(write(path, name, 6, newline=newline))
    assert summary(br.read(path)) == expected
    for size in [1, 7, 100, 333, 10**6]:
        found = [summary(br.read(path, part=part)) for part in parts(path, size)]
        assert list(chain(*found)) == expected
        assert size > 7 or newline == "\r" or max(map(len, found)) == 1


def test_a_part_does_not_start_inside_a_comment(tmp_path):
    path = tmp_path / "a.pgn"
    path.write_text(f'[White "Ann"]\n\n1. e4 {QUOTED} e5 *\n\n[White "Bob"]\n\n1. c4 *\n')
    found = [report for part in parts(path, 1) for report in br.check(path, part=part)]
    assert [report[1:3] for report in found] == [report[1:3] for report in br.check(path)]


def test_a_cluster_reads_the_same_games(tmp_path):
    path = tmp_path / "a.pgn"
    expected = summary(write(path, "chess", 200))
    with Client(n_workers=2, threads_per_worker=1, dashboard_address=None) as client:
        jobs = client.map(lambda part: list(br.read(path, part=part)), parts(path, 3_000))
        assert summary(chain(*client.gather(jobs))) == expected


def test_a_compressed_file_is_read_whole_on_any_thread(tmp_path):
    expected = summary(write(tmp_path / "a.pgn", "chess", 3))
    path = tmp_path / "a.pgn.gz"
    path.write_bytes(gzip.compress((tmp_path / "a.pgn").read_bytes()))
    with ThreadPoolExecutor(1) as pool:
        assert pool.submit(summary, br.read(path)).result() == expected
    with pytest.raises(br.FileError, match="plain PGN"):
        br.read(path, part=(0, 10))
    path.write_bytes(path.read_bytes()[:-20])
    with pytest.raises((br.FileError, OSError), match="a.pgn.gz"):
        list(br.read(path))


@pytest.mark.parametrize("name", ["chess", "checkers", "draughts", "backgammon"])
def test_batches_hold_the_actions_of_the_games(tmp_path, name):
    path = tmp_path / "games.txt"
    (game,) = write(path, name, 1, plies=2_000)
    position, actions = game.start, []
    for text in game.history:
        actions += next(move for move in position.legal_moves() if str(move) == text).actions
        position = position.play(text)
    batches = list(br.batches(path, 3))
    assert np.concatenate([batch.actions for batch in batches]).tolist() == actions
    assert batches[0].observations.shape == (3, *game.start.observation_shape)
    assert not np.isnan(batches[-1].results).any()


def test_a_faulty_game_is_never_passed_over_in_silence(tmp_path):
    path = tmp_path / "a.pgn"
    path.write_text('1. e4 *\n\n1. e5 *\n\n[Variant "Atomic"]\n\n1. d4 *\n\n1. c4 *\n')
    with pytest.raises(br.FileError, match=r"a\.pgn: game 2, line 3"):
        list(br.read(path))
    assert [report.error is None for report in br.check(path)] == [True, False, True, True]
    with pytest.warns(UserWarning) as warnings:
        (batch,) = br.batches(path, 10, errors="warn")
    assert len(batch.actions) == 2 and "game 3" in str(warnings[1].message)
    with pytest.raises(FileNotFoundError, match="missing.pgn"):
        br.read(tmp_path / "missing.pgn")
