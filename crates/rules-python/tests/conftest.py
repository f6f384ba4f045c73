import pytest

import board_rules as br

STARTS = [(game, variant) for game, variants in br.games().items() for variant in variants]


@pytest.fixture(params=STARTS, ids="-".join)
def start(request):
    game, variant = request.param
    return br.Position(game, variant=variant, seed=1)
