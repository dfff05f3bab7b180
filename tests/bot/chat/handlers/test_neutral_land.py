from engine.board import NEUTRAL


async def test_neutral_land_cannot_be_claimed_now_or_ahead(club):
    await club.start(club.ada, club.bob, setup="claim", start="balanced")
    assert "Claim a territory with no armies on it" in club.board.text
    neutral = (await club.game()).state.territories_of(NEUTRAL)[0]
    now = await club.type(club.ada, "place", territory=neutral)
    ahead = await club.type(club.bob, "turn", orders=f"place {neutral}")
    for answer in (now, ahead):
        assert "is neutral, and cannot be claimed" in answer.text
