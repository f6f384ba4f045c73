import copy
import pickle
import random
from xml.etree import ElementTree

import pytest

import board_rules as br


def pickled(thing):
    return pickle.loads(pickle.dumps(thing))


def play_on(game, plies):
    chance = random.Random(1)
    for _ in range(plies):
        if game.is_over:
            break
        if game.position.is_roll:
            game.roll()
        else:
            game.play(chance.choice(game.legal_moves()))
    return game


def test_every_variant_plays_draws_and_pickles(start):
    game = play_on(br.Game(start, seed=1), 4)
    position = game.position
    moves = position.legal_moves()
    assert ElementTree.fromstring(game._repr_svg_()).tag.endswith("svg")
    assert pickled(position) == position == br.Position(position.game, str(position))
    assert hash(pickled(position)) == hash(position)
    assert pickled(moves) == moves and pickled(list(moves)) == list(moves)
    assert len(set(moves)) == len(moves)
    for move in moves:
        assert position.play(move) == position.play(str(move))
        assert bool(move.actions) != position.is_roll

    resumed = pickled(game)
    assert play_on(resumed, 30).history == play_on(game, 30).history
    while game.history:
        game.undo()
    assert game.position == start


def test_moves_are_a_sequence():
    moves = br.Position("tictactoe").legal_moves()
    assert moves[-1] == list(moves)[8] and moves[7:] == list(moves)[7:]
    assert moves.index(moves[3]) == 3 and len(random.sample(moves, 2)) == 2
    assert moves[0] in moves and "z9" not in moves and 5 not in moves
    for index in [9, -10]:
        with pytest.raises(IndexError):
            moves[index]


def test_a_move_of_another_position_is_checked():
    start = br.Position("tictactoe")
    move = start.legal_moves()[0]
    with pytest.raises(br.RuleError) as refusal:
        start.play(move).play(move)
    assert pickled(refusal.value).code == refusal.value.code == "occupied"
    with pytest.raises(br.RuleError):
        br.Position("chess").play(br.Position("checkers").legal_moves()[0])


def test_a_copy_does_not_know_the_rolls():
    game = br.Game("backgammon", seed=1)
    copies = [copy.copy(game), copy.deepcopy(game), game]
    assert len({tuple(play_on(each, 20).history) for each in copies}) == 3


def test_a_game_knows_of_repetitions_and_resignations():
    game = br.Game("chess")
    for move in ["Nf3", "Nf6", "Ng1", "Ng8"] * 2:
        game.play(move)
    resigned = br.Game.load(game.save())
    assert game.claimable_draw
    game.claim_draw()
    assert game.outcome.ranks == (1, 1) and not game.legal_moves()
    resigned.resign(0)
    assert resigned.outcome.winner == 1


@pytest.mark.parametrize(
    "call",
    [
        lambda: br.Position("go"),
        lambda: br.Position("chess", "8/8"),
        lambda: br.Position("chess", "\ud800"),
        lambda: br.Position("chess", variant="shogi"),
        lambda: br.Position("ludo", players=200),
        lambda: br.Position("ludo", players=-1),
        lambda: br.Position("chess").play(None),
        lambda: br.Position("chess").play("é" * 100_000),
        lambda: br.Game(5),
        lambda: br.Game("chess").roll(),
        lambda: br.Game("chess").undo(),
        lambda: br.Game("chess").resign(200),
        lambda: br.Game("chess").set_name(2, "Cy"),
        lambda: br.Game("ludo").export(),
        lambda: br.Game.load("{}"),
        lambda: br.Env("chess").step(-1),
        lambda: br.Env("chess").step(65_535),
        lambda: br.Env("chess").action_text(65_535),
        lambda: br.Env("chess", max_plies=0),
        lambda: br.VectorEnv("chess", 0),
        lambda: br.VectorEnv("chess", 10**12),
        lambda: br.VectorEnv([], 1),
        lambda: br.VectorEnv([br.Position("chess"), br.Position("ludo")], 1),
        lambda: br.VectorEnv([br.Position("chess"), br.Position("chess", variant="atomic")], 1),
        lambda: br.VectorEnv("chess", 1).reset(1),
        lambda: br.VectorEnv("chess", 1).position(1),
        lambda: br.VectorEnv("tictactoe", 1).step([0.5]),
        lambda: br.VectorEnv("tictactoe", 1).step([65_536]),
        lambda: br.VectorEnv("tictactoe", 2).step([0]),
    ],
)
def test_bad_input_is_an_ordinary_exception(call):
    # A panic would be a BaseException, and none of these.
    with pytest.raises((ValueError, TypeError, IndexError, OverflowError)):
        call()
