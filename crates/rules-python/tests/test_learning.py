import copy
import pickle

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

import board_rules as br
import board_rules.pettingzoo


def blind(observations, masks):
    return masks, np.zeros(len(masks))


def run(envs, steps):
    return [envs.step(envs.random_actions()) for _ in range(steps)]


def are_equal(steps, others):
    pairs = zip(sum(steps, ()), sum(others, ()), strict=True)
    return all(np.array_equal(one, other) for one, other in pairs)


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_every_variant_passes_the_api_test_of_pettingzoo(start):
    api_test(board_rules.pettingzoo.env(start, max_plies=60), num_cycles=100)


def test_pettingzoo_repeats_a_seed():
    seed_test(lambda: board_rules.pettingzoo.env("ludo", max_plies=200))


def test_every_variant_is_searched_and_resumes_exactly(start):
    envs = br.VectorEnv(start, 3, seed=1, max_plies=20)
    found = envs.search(blind, 4, gumbel=True)
    assert np.allclose((found.policies * envs.observe().masks).sum(axis=1), 1)
    envs.step(found.actions)
    resumed = pickle.loads(pickle.dumps(envs))
    assert are_equal(run(envs, 50), run(resumed, 50))


def test_a_table_is_what_one_environment_shows():
    env, envs = br.Env("checkers"), br.VectorEnv("checkers", 2)
    step = envs.observe()
    while not env.is_over:
        assert np.array_equal(step.observations[1], env.observation())
        assert np.array_equal(step.masks[1], env.mask()) and step.players[1] == env.player
        assert envs.position(1) == env.position
        env = pickle.loads(pickle.dumps(env))
        action = env.random_action()
        env.step(action)
        step = envs.step([action, action])
    assert step.terminated.all() and step.rewards[1].tolist() == env.rewards


def test_a_copy_does_not_know_the_rolls():
    def first_actions(envs):
        return [envs.step(envs.observe().masks.argmax(axis=1)) for _ in range(40)]

    envs = br.VectorEnv("backgammon", 2, seed=1)
    assert not are_equal(first_actions(copy.copy(envs)), first_actions(envs))


def test_only_the_arrays_that_are_passed_are_overwritten():
    envs = br.VectorEnv("tictactoe", 2, max_plies=3)
    first, second = envs.step([0, 0]), envs.step([1, 1])
    assert envs.step([2, 2], out=second) is second
    assert first.masks.sum() == 16 and second.truncated.all()
    assert envs.last_observations.sum() == 6
    envs.step([4, 4])
    assert envs.reset(1).players.tolist() == [1, 0]

    first.masks.flags.writeable = False
    mixed_up = second._replace(masks=np.asfortranarray(second.masks))
    for out in [first, mixed_up, second._replace(truncated=second.terminated)]:
        with pytest.raises((TypeError, ValueError)):
            envs.step([0, 0], out=out)


def test_the_search_follows_the_network_and_reports_its_faults():
    envs = br.VectorEnv(br.Position("tictactoe", "XX./.O./..."), 8, seed=1)
    assert envs.search(blind, 300).actions.tolist() == [2] * 8
    with pytest.raises(ValueError, match="leaf"):
        envs.search(lambda _, masks: (masks, np.full(len(masks), np.nan)), 8, reuse=False)
    with pytest.raises(ZeroDivisionError):
        envs.search(lambda *_: 1 / 0, 8, reuse=False)

    def likes_the_corner(observations, masks):
        return masks * (1 + 99 * (np.arange(9) == 8)), np.zeros(len(masks))

    assert br.VectorEnv("tictactoe", 1).search(likes_the_corner, 8).actions.tolist() == [8]
