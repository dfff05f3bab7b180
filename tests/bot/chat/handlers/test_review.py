from bot.tables.concurrency.workers import WorkerError


async def thrown_away(club):
    """Ada and Bob play two rounds without an attack, and the game ends."""
    await club.start(club.ada, club.bob, map="duel", rounds=2)
    for _ in range(4):
        await club.pass_turn(await club.on_turn())


async def test_a_player_gets_the_chart_and_a_better_plan_and_a_spectator_the_chart(club):
    await thrown_away(club)
    own = await club.tap(club.ada, "Review")
    assert own.private
    assert list(own.files) == ["chances.png", "plan.png"]
    for told in (
        "Turning point 1",
        "There was no attack.",
        "Dice **±0**",
        "Your costliest turn",
        "Blitz",
    ):
        assert told in own.text
    assert "not played to its end" not in own.text

    await club.type(club.bob, "new")
    watched = await club.type(club.sam, "review")
    assert list(watched.files) == ["chances.png"]
    assert "costliest" not in watched.text


async def test_a_review_waits_for_the_end_and_needs_a_turn(club):
    await club.start(club.ada, cpus=1, setup="claim")
    assert "once it has ended" in (await club.type(club.ada, "review")).text
    await club.tap(club.ada, "End the game", await club.type(club.ada, "abandon"))
    assert "Review" not in club.board.buttons
    assert "before its first turn" in (await club.type(club.ada, "review")).text


async def test_without_a_turning_point_none_is_explained(club):
    await club.start(club.ada, cpus=1, map="duel")
    await club.tap(club.ada, "End the game", await club.type(club.ada, "abandon"))
    review = await club.type(club.ada, "review")
    assert "No turn changed the chances much. The game was not played to its end" in review.text
    assert "percentage points" not in review.text


async def test_a_failed_worker_is_owned_up_to(club, monkeypatch):
    async def fail(*_, **__):
        raise WorkerError("the worker timed out")

    await thrown_away(club)
    monkeypatch.setattr(club.bot.tables.workers, "run", fail)
    assert "could not make the review" in (await club.type(club.ada, "review")).text
