"""Games with options, from the lobby to their end."""

import json
import re
from random import Random

import pytest

from bot.words import variants
from engine.cpu import choose
from engine.options import Goal, Level, Options, Sets, Teams
from engine.position import Phase
from engine.record import verify
from tests.bot.harness.players import Tapper, Typist


async def test_the_host_changes_every_setting_in_the_lobby_without_typing(club):
    await club.type(club.ada, "new")
    assert "Only the host" in (await club.tap(club.bob, "Settings")).text
    panel = await club.tap(club.ada, "Settings")
    picks = {
        "Map": "United States",
        "Goal": "capitals",
        "Fog": "fog",
        "Teams": "2v2:",
        "Rounds": "10",
        "Sets": "fixed",
        "Fortify": "adjacent",
        "Setup": "deal",
    }
    for setting, label in picks.items():
        await club.pick(club.ada, setting, label, panel)
    await club.restart()
    assert "capital as a team, or hold the most land after round 10" in club.board.text
    assert list(club.board.files) == ["usa.png"]
    assert "exactly 4" in (await club.tap(club.ada, "Start")).text
    await club.tap(club.ada, "Fill with CPUs")
    game = await club.game()
    assert game.state.options == Options.from_json(
        {"rules": "classic", "setup": "deal", "fortify": "adjacent", "fog": True}
        | {"teams": Teams.TWO_OF_TWO, "goal": Goal.CAPITALS, "rounds": 10, "sets": Sets.FIXED}
    )
    rules = (await club.type(club.sam, "rules")).text
    for told in ("**Fog.**", "Teams: 2v2", "**Capitals**", "Round 10", "borders it", "three foot"):
        assert told in rules
    assert "already started" in (await club.pick(club.ada, "Fog", "no fog", panel)).text


async def test_the_host_chooses_who_plays_with_whom(club):
    assert "exactly 4" in (await club.type(club.ada, "new", teams="2v2", cpus=4)).text
    await club.type(club.ada, "new", teams="2v2", cpus=2)
    await club.type(club.bob, "join")
    assert "Every seat is taken" in (await club.type(club.sam, "join")).text
    await club.tap(club.ada, "Swap teams with Brass", await club.pick(club.ada, "Host: ch", "Bob"))
    await club.tap(club.ada, "Start")
    game = await club.game()
    assert game.seat_of(club.bob.id) in game.state.team_of(game.seat_of(club.ada.id))
    assert not game.table.rated


@pytest.mark.parametrize(
    ("options", "way", "reason"),
    [
        ({"fog": True, "setup": "claim", "rules": "classic"}, "commands", "world"),
        ({"teams": "2v2", "sets": "fixed", "goal": "share"}, "commands", "share"),
        (
            {"goal": "capitals", "sets": "none", "fortify": "adjacent", "map": "usa"},
            "commands",
            "capitals",
        ),
        ({"fog": True, "teams": "2v2", "rounds": 2}, "close-up", "rounds"),
    ],
    ids=["fog", "teams", "capitals", "fog in teams"],
)
async def test_a_whole_game(club, options, way, reason):
    rng = Random(1)
    player = Typist(club) if way == "commands" else Tapper(club, close_up=True)
    await club.type(
        club.ada, "new", cpus=2 if "teams" in options else 1, **{"map": "duel"} | options
    )
    await club.type(club.bob, "join")
    await club.type(club.ada, "start")
    while (game := await club.game()).is_open:
        if game.cpu_due_at is not None:
            await club.wait(2)
            continue
        person = await club.on_turn()
        view = game.view(person.id)
        await player.make(person, view, choose(view, Level.HARD, rng))
        assert (await club.game()).table.revision == game.table.revision + 1
        if options.get("fog") and (await club.game()).is_open:
            assert "territor" not in club.board.text + club.board.alt

    dice = await club.tap(club.sam, "Dice")
    [record] = (json.loads(data) for name, data in dice.files.items() if ".json" in name)
    assert record["events"][-1]["reason"] == reason
    assert f"sha256={verify(record).digest}" in club.board.text
    for seat in game.state.winners():
        assert game.state.seats[seat].name in club.board.text.splitlines()[0]
    assert "fog" not in club.board.alt
    assert "replay.gif" in (await club.tap(club.sam, "Replay")).files


async def test_under_fog_a_command_is_answered_in_private_and_the_channel_has_no_controls(club):
    await club.start(club.ada, club.bob, fog=True)
    await club.arrange("0: ohio 30", phase=Phase.REINFORCE, in_hand=3)
    assert list(club.board.menus) == ["Zoom, log, pings, help…"]
    for command, options in (("turn", {"orders": "place ohio"}), ("blitz", {"target": "indiana"})):
        answer = await club.type(club.ada, command, **options)
        assert answer.private
        assert "close-up.png" in answer.files
    assert "took Indiana" in answer.text
    await club.type(club.ada, "turn", orders="occupy; done")
    assert not club.said("Indiana")
    assert "You lost Indiana to Ada" in (await club.tap(club.bob, "My board")).text


async def test_an_abandoned_fogged_game_shows_everything(club):
    await club.start(club.ada, cpus=1, fog=True)
    assert "until it has ended" in (await club.type(club.sam, "replay")).text
    await club.tap(club.ada, "End the game", await club.type(club.ada, "abandon"))
    assert "25 territories" in club.board.alt
    assert "placed" in (await club.type(club.sam, "log")).text


async def test_one_concedes_to_the_other_team_whose_members_need_not_agree(club):
    people = [club.ada, club.bob, club.sam, club.member("Cyd")]
    await club.start(*people, teams="2v2")
    assert "only to another" in (await club.type(club.ada, "concede", to=club.bob)).text
    for person, winner in zip(people[:2], people[2:], strict=True):
        await club.tap(person, "Concede", await club.type(person, "concede", to=winner))
    heading = club.board.text.splitlines()[0]
    assert ("Sam" in heading, "Cyd" in heading, "Ada" in heading) == (True, True, False)


async def test_someone_with_only_a_teammate_is_told_why_they_cannot_concede(club):
    await club.type(club.ada, "new", teams="2v2", cpus=2)
    await club.type(club.bob, "join")
    await club.tap(club.ada, "Swap teams with Brass", await club.pick(club.ada, "Host: ch", "Bob"))
    await club.tap(club.ada, "Start")
    answer = await club.type(club.ada, "concede")
    assert "Only CPUs are playing against your team" in answer.text


async def test_the_settings_show_a_round_limit_that_was_typed(club):
    def chosen(panel):
        return [each["label"] for each in panel.menu("Rounds")["options"] if each["default"]]

    await club.type(club.ada, "new", rounds=7)
    panel, older = await club.tap(club.ada, "Settings"), await club.tap(club.ada, "Settings")
    assert chosen(panel) == ["7 rounds"]
    assert panel.options("Rounds")[1:4] == ["5 rounds", "7 rounds", "10 rounds"]
    await club.pick(club.ada, "Rounds", "no round limit", panel)
    assert chosen(panel) == ["no round limit"]
    await club.pick(club.ada, "Rounds", "7", older)
    assert (await club.game()).table.options.rounds == 7


def test_the_settings_offer_no_longer_game_than_the_map_allows():
    offered = variants.round_choices(None, map_limit=20)
    assert offered[None] == "no round limit, but this map ends after round 20"
    assert (offered[20], offered[30]) == (
        "20 rounds",
        "30 rounds, but this map ends after round 20",
    )


@pytest.mark.parametrize(("setup", "fog"), [("claim", False), ("deal", False), ("deal", True)])
async def test_the_setup_says_how_capitals_are_chosen_and_that_they_win(club, setup, fog):
    how = "Your capital will be the territory where you place the most armies."
    await club.type(club.ada, "new", goal="capitals", setup=setup, fog=fog, cpus=1)
    assert how in club.board.text
    await club.type(club.ada, "start")
    private = await club.tap(club.ada, "My board" if fog else "Play close up")
    for board in (club.board, private):
        assert f"Hold every player's capital to win. {how}" in board.text
    assert how in (await club.tap(club.ada, "Plan ahead")).text


async def test_the_board_says_what_wins_at_a_round_limit(club):
    await club.start(club.ada, club.bob, rounds=7, setup="claim")
    assert "the most land after round 7 wins" in club.board.text


async def test_under_fog_a_partial_count_says_so(club):
    await club.start(club.ada, cpus=3, fog=True)
    log = (await club.type(club.ada, "log")).text
    counts = re.findall(r"\*\*(\w+)\*\* placed \d+ armies on \d+ territories( in sight)?\.", log)
    assert len(counts) > 1
    assert [who for who, partial in counts if not partial] == ["Ada"]
    assert re.search(r"\d/\d+ · \d+ in the fog", (await club.tap(club.ada, "Regions")).text)
    await club.tap(club.ada, "End the game", await club.type(club.ada, "abandon"))
    assert "in sight" not in (await club.type(club.ada, "log")).text


async def test_under_fog_a_rivals_turn_in_brief_counts_only_what_was_in_sight(club):
    await club.start(club.ada, club.bob, fog=True)
    await club.arrange("0: ohio 200 | 1: indiana 40")
    await club.type(club.ada, "turn", orders="blitz indiana, illinois, iowa, nebraska, wyoming")
    assert re.search(r"lost \d+ armies in sight", (await club.tap(club.bob, "My board")).text)
    assert re.search(r"lost \d+ armies\.", (await club.tap(club.ada, "My board")).text)
