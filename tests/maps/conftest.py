import pytest

from maps import GameMap, MapError, builtin_ids, load_builtin
from maps.build import require_build_tools


@pytest.fixture(params=builtin_ids())
def game_map(request) -> GameMap:
    return load_builtin(request.param)


@pytest.fixture
def build_tools() -> None:
    try:
        require_build_tools()
    except MapError as error:
        pytest.skip(str(error))
