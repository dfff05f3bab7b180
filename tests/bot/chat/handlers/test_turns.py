"""What the channel sees as the turn goes round: pings, summaries and CPUs."""

import re

import pytest

from bot.tables.model.table import Speed, Status
from engine.position import Phase
from render import SEAT_STYLES


async def pass_turn(club, person):
    game = await club.game()
    await club.type(person, "place", territory=game.state.territories_of(game.state.seat)[0])
    await club.tap(person, "End turn")


def board_updates(club):
    return sum(
        "board.png" in str(request.message.get("attachments")) for request in club.wire.requests
    )


async def test_a_turn_starts_with_a_new_message_that_pings_that_person_only(club):
    await club.start(club.ada, club.bob)
    await pass_turn(club, club.ada)
    assert club.pings() == [club.bob.id]
    assert club.messages()[-1].id == club.board.id
    assert club.messages()[-2].text.startswith(f"🔔 <@{club.bob.id}>")


@pytest.mark.parametrize(("idle", "pinged"), [(119, False), (121, True)])
async def test_someone_who_moved_in_the_last_two_minutes_is_not_pinged(club, idle, pinged):
    await club.start(club.ada, club.bob)
    await pass_turn(club, club.ada)
    await club.wait(idle)
    before = club.board.id
    await pass_turn(club, club.bob)
    assert club.pings().count(club.ada.id) == pinged
    assert club.board.id != before


async def test_a_turn_ended_by_command_pings_too(club):
    await club.start(club.ada, club.bob)
    await club.arrange("0: ohio 3")
    await club.type(club.ada, "done")
    await club.type(club.sam, "map")
    assert club.pings() == [club.bob.id]


async def test_a_finished_turn_leaves_one_short_summary(club):
    await club.start(club.ada, club.bob)
    await club.arrange("0: ohio 30")
    await club.type(club.ada, "blitz", target="indiana")
    await club.type(club.ada, "occupy", armies="10")
    await club.type(club.ada, "fortify", from_="indiana", to="ohio", armies="4")
    opening, summary, _ping, _board = club.messages()
    assert "has begun" in opening.text
    assert "**Ada** took Indiana from Bob" in summary.text
    assert summary.text.endswith("moved 4 from Indiana to Ohio, drew a card.")
    assert not summary.parts[1:]


async def test_a_run_of_cpu_turns_leaves_one_summary(club):
    await club.start(club.ada, cpus=3)
    await pass_turn(club, club.ada)
    for _ in range(4):
        await club.wait(2)
    _opening, _own, run, board = club.messages()
    assert [line.split("**")[1] for line in run.text.splitlines()] == ["Brass", "Gizmo", "Piston"]
    assert "Round 2 · Reinforce" in board.alt


async def test_setup_placements_leave_no_messages_behind(club):
    await club.start(club.ada, cpus=2, setup="claim")
    for _ in range(3):
        await club.pick(club.ada, "Claim", "")
        await club.wait(0)
    assert len(club.messages()) == 2
    assert club.board.text.count("claimed") == 2


async def watch_a_run(club, speed):
    await club.start(club.ada, cpus=5)
    await club.tap(club.ada, speed, await club.pick(club.ada, "Zoom, log", "CPU speed"))
    await pass_turn(club, club.ada)
    before, seconds = board_updates(club), 0
    await club.wait(0)
    while await club.on_turn() is not club.ada:
        await club.wait(1)
        seconds += 1
    return board_updates(club) - before, seconds


async def test_fast_shows_each_cpu_turn_and_takes_at_most_10_seconds(club):
    updates, seconds = await watch_a_run(club, "Fast")
    assert updates == 5
    assert 0 < seconds <= 10


async def test_instant_shows_only_the_result(club):
    assert await watch_a_run(club, "Instant") == (1, 0)


async def test_slow_shows_each_attack(club):
    updates, _ = await watch_a_run(club, "Slow")
    log = (await club.bot.tables.record(await club.game())).to_json()["events"]
    battles = {(each["seat"], each["from"], each["to"]) for each in log if each["type"] == "rolled"}
    assert battles
    assert updates >= len(battles) + 5


async def test_only_the_players_set_the_speed_and_its_buttons_are_never_stale(club):
    await club.start(club.ada, cpus=3)
    await pass_turn(club, club.ada)
    late = club.tapping(club.ada, "Slow")
    assert "Only the people playing" in (await club.tap(club.sam, "Instant")).text
    await club.wait(0)
    await club.together(late)
    assert (await club.game()).table.speed is Speed.SLOW


async def test_a_table_of_cpus_plays_itself_to_the_end_across_a_restart(club):
    await club.type(club.ada, "new", cpus=3, level="hard")
    await club.type(club.ada, "leave")
    await club.type(club.ada, "start")
    await club.wait(10)
    assert (await club.game()).state.round > 1
    assert len(club.messages()) == 2
    await club.restart()
    await club.wait(7 * 24 * 3600)
    assert (await club.game()).status is Status.FINISHED
    assert "wins" in club.board.text
    assert len(club.messages()) == 3
    assert club.pings() == []
    assert "Tap **Join**" in (await club.type(club.bob, "new")).text


async def test_the_last_person_out_is_told_by_whom_and_can_skip_to_the_result(club):
    await club.start(club.ada, cpus=2)
    await club.arrange(
        "0: maine 1 | 1: new-hampshire 60 | 2: alaska 200, hawaii 200",
        hands={0: "foot foot horse horse"},
    )
    await club.tap(club.ada, "End turn")
    await club.wait(0)
    assert f"<@{club.ada.id}>, Brass took your last territory" in club.messages()[-1].text
    assert club.pings() == [club.ada.id]
    assert "out of this game" in (await club.type(club.ada, "done")).text
    assert "Only the people playing" in (await club.tap(club.sam, "Skip to the result")).text

    await club.tap(club.ada, "Skip to the result")
    await club.wait(0)
    assert (await club.game()).state.phase is Phase.OVER
    assert f"3. {SEAT_STYLES[0].emoji} **Ada**" in club.board.text


async def test_in_a_summary_of_several_rounds_nobody_plays_after_being_knocked_out(club):
    await club.start(club.ada, cpus=4, level="hard")
    await club.tap(club.ada, "Resign", await club.type(club.ada, "resign"))
    await club.let_cpus_play()
    summaries = [
        each.text for each in club.messages() if "knocked out" in each.text and not each.files
    ]
    assert summaries
    for summary in summaries:
        for beaten in re.finditer(r"knocked out ([^.]+?)(?:, moved|, drew|\.)", summary):
            later = re.findall(r"\*\*(\w+)\*\*", summary[beaten.end() :])
            assert not set(later) & set(re.findall(r"\w+", beaten[1]))
    assert re.search(r"\*\*, over \d+ turns, ", summaries[0])


async def test_a_board_says_how_many_moves_it_leaves_out(club):
    await club.start(club.ada, club.bob, setup="claim")
    for person, line in (
        (club.bob, "ohio, texas, utah, iowa"),
        (club.ada, "maine, idaho, nevada, oregon"),
    ):
        await club.type(person, "turn", orders=line)
    assert club.board.text.count("claimed") == 5
    assert "`/log` has 3 earlier moves." in club.board.text
