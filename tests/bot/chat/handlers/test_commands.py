"""Moves by slash command: how they are read, answered and refused."""

import pytest

from engine.position import Phase
from maps import builtin_ids

FRONT = "0: ohio 9, kentucky 6, michigan 1, texas 4 | 1: indiana 2"


@pytest.fixture
async def duel(club):
    await club.start(club.ada, club.bob)
    return club


async def armies(club, *territories):
    state = (await club.game()).state
    return tuple(state.armies[each] for each in territories)


async def test_every_public_command_is_there_with_its_options(club):
    expected = {
        "new": "map rules setup cpus level turn_time away thread hints friendly missed_turns"
        " fog teams goal fortify rounds sets start",
        "challenge": "opponent opponent2 opponent3 opponent4 opponent5 play map rules setup"
        " turn_time thread friendly fog teams goal fortify rounds sets start",
        "cpu": "add remove",
        "cup": "new join leave start show export drop restart cancel",
        "place": "territory armies",
        "trade": "cards",
        "attack": "target from dice",
        "blitz": "target from keep",
        "occupy": "armies",
        "fortify": "from to armies",
        "map": "zoom",
        "turn": "orders",
        "away": "days cpu",
        "notify": "where quiet timezone language",
        "kick": "player",
        "team": "message",
        "concede": "to",
        "award": "player",
        "addmap": "file picture second_picture",
        "removemap": "map",
        "odds": "attackers defenders target from keep",
        "stats": "player",
        "config": "map turn_time threads start language",
    }
    bare = "learn join leave start done undo cards log rules help maps resign abandon export"
    bare += " lobbies season"
    bare += " games pause back takeover hint review replay dice leaderboard forgetme board"
    [sync] = [each.body for each in club.wire.requests if each.method == "PUT"]
    assert {
        command["name"]: " ".join(option["name"] for option in command["options"])
        for command in sync
    } == expected | dict.fromkeys(bare.split(), "")


async def test_a_command_answers_with_the_board_anew_and_removes_the_old_one(duel):
    await duel.arrange(FRONT, phase=Phase.REINFORCE, in_hand=5)
    old = duel.board
    await duel.sam.send(duel.channel, "go on then")
    answer = await duel.type(duel.ada, "place", territory="Ohio", armies="2")
    assert duel.board.id == answer.id == duel.messages()[-1].id != old.id
    assert "placed 2 on Ohio" in answer.text


@pytest.mark.parametrize(("typed", "placed"), [(None, 5), ("all", 5), (" HALF ", 3), ("+2", 2)])
async def test_armies_is_a_number_half_or_all(duel, typed, placed):
    await duel.arrange(FRONT, phase=Phase.REINFORCE, in_hand=5)
    await duel.type(duel.ada, "place", territory="tx", **({"armies": typed} if typed else {}))
    assert await armies(duel, "texas") == (4 + placed,)


async def test_fortifying_half_ends_the_turn(duel):
    await duel.arrange(FRONT)
    await duel.type(duel.ada, "fortify", from_="ohio", to="mich", armies="half")
    assert await armies(duel, "ohio", "michigan") == (5, 5)
    assert await duel.on_turn() is duel.bob


async def test_occupy_defaults_to_the_floor_and_undo_takes_it_back(duel):
    await duel.arrange("0: ohio 40")
    await duel.type(duel.ada, "blitz", target="indiana", keep=10)
    assert any(label.startswith("Keep 10") for label in duel.board.buttons)
    await duel.type(duel.ada, "occupy")
    assert await armies(duel, "ohio") == (10,)
    await duel.type(duel.ada, "undo")
    await duel.type(duel.ada, "occupy", armies="all")
    assert await armies(duel, "ohio") == (1,)


BAD_PLACEMENTS = [
    ("place", {"territory": "ohio", "armies": armies}, reason)
    for armies, reason in [
        ("0", "1 to 5 armies"),
        ("-3", "1 to 5 armies"),
        (str(10**30), "1 to 5 armies"),
        ("9" * 900, "not a number"),
        ("9" * 5000, "too long"),
        ("10^30", "not a number"),
        ("2.5", "“2.5” is not a number"),
        ("lots", "“lots” is not a number"),
    ]
]
WHILE_REINFORCING = [
    *BAD_PLACEMENTS,
    ("place", {"territory": "indiana"}, "Indiana is Bob's"),
    ("place", {"territory": "carolina"}, "North Carolina (NC) or South Carolina (SC)"),
    ("place", {"territory": "Kentickee"}, "Did you mean Kentucky?"),
    ("place", {"territory": "@everyone **x**"}, "“@\u200beveryone \\*\\*x\\*\\*”"),
    ("done", {}, "still have 5 armies to place"),
    ("blitz", {"target": "indiana"}, "still have 5 armies to place"),
    ("trade", {}, "You hold 0 cards and no set"),
    ("undo", {}, "nothing to take back"),
]
WHILE_ATTACKING = [
    (
        "attack",
        {"target": "indiana", "from": "michigan"},
        "Michigan has 1 army and needs 2 to attack. Ohio (9) can attack Indiana.",
    ),
    ("attack", {"target": "indiana", "from": "texas"}, "Texas does not border Indiana"),
    ("attack", {"target": "maine"}, "None of your territories borders Maine"),
    ("attack", {"target": "kentucky"}, "Kentucky is already yours"),
    ("attack", {"target": "indiana", "dice": 4}, "1 to 3 dice"),
    ("blitz", {"target": "indiana", "keep": 9}, "keep 1 to 8 armies in Ohio"),
    ("fortify", {"from": "ohio", "to": "kentucky", "armies": "9"}, "one must stay in Ohio"),
    ("fortify", {"from": "ohio", "to": "texas"}, "No chain"),
    ("fortify", {"from": "ohio", "to": "ohio"}, "already in Ohio"),
    ("fortify", {"from": "michigan", "to": "ohio"}, "only 1 army"),
    ("occupy", {"armies": "2"}, "nothing to move into"),
    ("place", {"territory": "ohio"}, "no armies left"),
    ("trade", {}, "too late to trade"),
]


@pytest.mark.parametrize(
    ("phase", "in_hand", "attempts"),
    [(Phase.REINFORCE, 5, WHILE_REINFORCING), (Phase.ATTACK, 0, WHILE_ATTACKING)],
)
async def test_a_bad_move_gets_a_private_reason_and_changes_nothing(duel, phase, in_hand, attempts):
    await duel.arrange(FRONT, phase=phase, in_hand=in_hand)
    before, board = await duel.game(), duel.board
    for command, options, reason in attempts:
        answer = await duel.type(duel.ada, command, **options)
        assert answer.private
        assert reason in answer.text
    assert await duel.game() == before
    assert duel.messages()[-1].id == board.id


async def test_only_the_seat_on_turn_moves(duel):
    await duel.arrange(FRONT)
    assert "It is Ada's turn" in (await duel.type(duel.bob, "done")).text
    assert "watching" in (await duel.type(duel.sam, "done")).text
    assert "It is Ada's turn" in (await duel.pick(duel.bob, "Choose", "Ohio")).text
    assert "watching" in (await duel.tap(duel.sam, "End turn")).text
    assert await duel.on_turn() is duel.ada


async def test_two_winning_blitzes_that_arrive_together_take_effect_once(duel):
    await duel.arrange("0: ohio 50 | 1: indiana 1", rest=0)
    answers = await duel.together(*(duel.typing(duel.ada, "blitz", target="in") for _ in range(2)))
    assert sorted(answer.private for answer in answers) == [False, True]
    assert "wins" in duel.board.text


async def test_an_interaction_delivered_twice_is_played_once(duel):
    await duel.arrange(FRONT, phase=Phase.REINFORCE, in_hand=5)
    command = duel.typing(duel.ada, "place", territory="ohio", armies="1")
    await duel.together(command)
    await duel.restart()
    await duel.together(command)
    assert await armies(duel, "ohio") == (10,)


async def suggested(club, person, command, option, typed="", **filled):
    choices = await person.autocomplete(club.channel, command, option, typed, **filled)
    return [choice["value"] for choice in choices]


async def test_autocomplete_offers_legal_choices_best_first_as_ids(duel):
    await duel.arrange("0: maine 9, vermont 2, texas 1 | 1: new-hampshire 2, new-york 30")
    ada = duel.ada
    targets = await suggested(duel, ada, "blitz", "target")
    assert targets == ["new-hampshire", "massachusetts", "new-york"]
    assert await suggested(duel, ada, "attack", "target", "new y") == ["new-york"]
    assert await suggested(duel, ada, "attack", "target", **{"from": "ME"}) == ["new-hampshire"]
    assert await suggested(duel, ada, "attack", "from", target="nh") == ["maine", "vermont"]
    assert await suggested(duel, ada, "place", "territory") == []
    assert await suggested(duel, duel.bob, "blitz", "target") == []
    assert await suggested(duel, duel.sam, "map", "zoom", "pacif") == ["region:pacific-coast"]
    assert await suggested(duel, duel.sam, "new", "map") == list(builtin_ids())


async def test_autocomplete_for_fortifying_follows_the_chain(duel):
    await duel.arrange(FRONT)
    assert await suggested(duel, duel.ada, "fortify", "from") == ["ohio", "kentucky"]
    targets = await suggested(duel, duel.ada, "fortify", "to", **{"from": "kentucky"})
    assert sorted(targets) == ["michigan", "ohio"]


async def test_autocomplete_is_cut_to_25_with_the_front_first(duel):
    await duel.arrange("1: maine 1", rest=0, phase=Phase.REINFORCE, in_hand=3)
    offered = await suggested(duel, duel.ada, "place", "territory")
    assert (len(offered), offered[0]) == (25, "new-hampshire")


async def test_a_trade_names_the_card_that_is_missing(duel):
    await duel.arrange(FRONT, phase=Phase.REINFORCE, in_hand=3, hands={0: "ohio utah maine wild"})
    for typed, reason in (
        ("ohio, texas, wild", "You hold no Texas card."),
        ("new york ohio new mexico", "You hold no New York card and no New Mexico card."),
        ("texas", "You hold no Texas card."),
        ("wild wild ohio", "You hold only 1 wild card."),
        ("ohio, wild, banana", "No card is called “banana”."),
    ):
        for command, options in (
            ("trade", {"cards": typed}),
            ("turn", {"orders": f"trade {typed}"}),
        ):
            answer = await duel.type(duel.ada, command, **options)
            assert answer.private
            assert f"{reason} Name three of your cards: Ohio (" in answer.text


async def test_a_trade_asks_for_three_cards_only_if_some_make_a_set(duel):
    await duel.arrange(FRONT, phase=Phase.REINFORCE, in_hand=3, hands={0: "foot foot horse"})
    answer = await duel.type(duel.ada, "trade", cards="foot foot foot")
    assert "Your cards make no set: " in answer.text


async def test_a_trade_tells_how_many_armies_a_card_adds(duel):
    await duel.arrange(FRONT, phase=Phase.REINFORCE, in_hand=3, hands={0: "ohio wild wild"})
    await duel.type(duel.ada, "trade")
    assert "with 2 more on Ohio." in duel.board.text


async def test_a_trade_with_no_cards_says_so(duel):
    await duel.arrange(FRONT, phase=Phase.REINFORCE, in_hand=3)
    answer = await duel.type(duel.ada, "trade", cards="foot foot foot")
    assert answer.text == "You hold no foot card. A trade takes three cards, and you have none."
