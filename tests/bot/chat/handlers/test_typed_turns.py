"""`/turn`: a line played at once, or queued."""

import pytest

from bot.tables.model.durations import DAY
from bot.words import orders as words
from engine.position import Phase

SAMPLE = "trade; place all ohio; blitz indiana, illinois keep 3; fortify ohio kentucky half"


@pytest.fixture
async def duel(club):
    await club.start(club.ada, club.bob)
    return club


async def reinforcing(club, holdings="0: ohio 30, kentucky 2"):
    await club.arrange(holdings, phase=Phase.REINFORCE, in_hand=3, hands={0: "foot foot foot"})


async def state(club):
    return (await club.game()).state


async def queue(club, person, line, label="Queue"):
    return await club.tap(person, label, await club.type(person, "turn", orders=line))


async def test_a_whole_turn_takes_one_line(duel):
    await reinforcing(duel)
    answer = await duel.type(duel.ada, "turn", orders=SAMPLE)
    after = await state(duel)
    assert answer.id == duel.board.id
    assert (after.seat, after.sets_traded, after.hand_size(0)) == (1, 1, 1)
    assert [after.owner[each] for each in ("indiana", "illinois")] == [0, 0]
    assert [after.armies[each] for each in ("ohio", "indiana", "kentucky")] == [2, 3, 3]
    assert duel.pings() == [duel.bob.id]


@pytest.mark.parametrize(
    ("line", "pointed_at", "reason"),
    [
        ("trade; place all ohio; blitz indiana, ilinoizzz", "ilinoizzz", "Did you mean Illinois?"),
        ("place all ohio; blitz indiana, texas; done", "texas", "Indiana does not border Texas"),
        ("place 2 ohio; blitz indiana", "blitz indiana", "still have 1 army to place"),
        ("place all ohio; blitz indiana; fortify ohio ky", "fortify ohio ky", "best dice"),
        ("place 2 ohio, 2 kentucky", "2 kentucky", "only 1 army"),
        ("place all ohio; done; blitz indiana", "blitz indiana", "Nothing can come after"),
        ("place all ohio ``` ; @everyone", "@everyone", "cannot start with"),
    ],
)
async def test_a_mistake_changes_nothing_and_is_pointed_at(duel, line, pointed_at, reason):
    await reinforcing(duel)
    before = await duel.game()
    answer = await duel.type(duel.ada, "turn", orders=line)
    assert answer.private
    assert f"👉{pointed_at}👈" in answer.text
    assert reason in answer.text
    assert answer.text.count("```") == 2
    assert await duel.game() == before


async def test_the_box_opens_from_a_button_and_a_mistake_can_be_edited(duel):
    await reinforcing(duel)
    await duel.tap(duel.ada, "Type orders")
    mistake = await duel.fill_in(duel.ada, orders="place all ohio\nblitz atlantis")
    await duel.restart()
    await duel.tap(duel.ada, "Edit", mistake)
    [box] = duel.last_result.modal["components"]
    assert box["component"]["value"] == "place all ohio\nblitz atlantis"
    await duel.fill_in(duel.ada, orders="place all ohio\nblitz indiana\ndone")
    assert "Played" in mistake.text
    assert await duel.on_turn() is duel.bob


async def test_a_line_stops_where_the_dice_say_and_leaves_the_turn_open(duel):
    await reinforcing(duel, "0: ohio 3, kentucky 2 | 1: indiana 90")
    answer = await duel.type(duel.ada, "turn", orders=SAMPLE)
    assert answer.private
    assert "👉illinois👈" in answer.text
    assert "Indiana held" in answer.text
    after = await state(duel)
    assert (after.seat, after.phase, after.armies["ohio"]) == (0, Phase.ATTACK, 3)
    assert "it held" in duel.board.text


async def test_a_second_try_at_a_target_is_made_only_if_needed(duel):
    await duel.arrange("0: ohio 30, kentucky 9")
    await duel.type(duel.ada, "turn", orders="blitz in from oh; occupy 4; blitz in from ky; done")
    after = await state(duel)
    assert (after.seat, after.armies["indiana"], after.armies["kentucky"]) == (1, 4, 9)


async def test_a_knock_out_that_fills_the_hand_stops_the_line_for_the_trade(club):
    await club.start(club.ada, club.bob, cpus=1)
    await club.arrange("0: ohio 30 | 1: indiana 1", rest=2, hands={1: "foot " * 5})
    answer = await club.type(club.ada, "turn", orders="blitz indiana; done")
    assert "must trade" in answer.text
    assert (await state(club)).eliminated == (1,)


async def test_queued_orders_are_private_and_run_when_the_turn_comes(duel):
    await duel.arrange("0: ohio 3, maine 2 | 1: kentucky 30")
    public = [each.text for each in duel.messages()]
    offer = await duel.type(duel.bob, "turn", orders="place all ky; blitz ohio")
    assert offer.private
    assert "1. Place all on Kentucky\n2. Blitz Ohio\nIt does not end your turn" in offer.text
    await duel.tap(duel.bob, "Queue, and end", offer)
    assert [each.text for each in duel.messages()] == public
    assert "Queued for your turn" in (await duel.type(duel.bob, "turn")).text
    await duel.restart()
    await duel.wait(DAY)
    after = await state(duel)
    assert (after.seat, after.round, after.owner["ohio"], after.missed) == (0, 2, 1, (0,))
    assert duel.bob.id not in duel.pings()
    assert duel.said("**Bob** took Ohio from Ada")


@pytest.mark.parametrize(
    ("adas_turn", "why"),
    [
        ("place all ohio; done", "Ohio has grown from 3 to 6"),
        ("place all maine; blitz tennessee from virginia; done", "Tennessee has changed hands"),
    ],
)
async def test_queued_orders_are_held_back_when_what_they_name_has_changed(duel, adas_turn, why):
    await reinforcing(duel, "0: ohio 3, maine 2, virginia 30 | 1: kentucky 30")
    await queue(duel, duel.bob, "place all ky; blitz ohio; fortify ohio tn")
    await duel.type(duel.ada, "turn", orders=adas_turn)
    assert (await duel.on_turn(), duel.pings()) == (duel.bob, [duel.bob.id])
    assert (await state(duel)).armies["kentucky"] == 30
    assert "held back" in duel.board.text
    assert why in (await duel.tap(duel.bob, "Type orders")).text


async def test_orders_that_were_held_back_can_be_played_anyway(duel):
    await reinforcing(duel, "0: ohio 3, maine 2 | 1: kentucky 30")
    await queue(duel, duel.bob, "place all ky; blitz ohio; done")
    await duel.type(duel.ada, "turn", orders="place all ohio; done")
    await duel.tap(duel.bob, "Play it now", await duel.type(duel.bob, "turn"))
    assert (await state(duel)).owner["ohio"] == 1
    assert (await duel.game()).table.plans == {}


async def test_queued_orders_that_leave_the_turn_open_are_followed_by_the_ping(duel):
    await duel.arrange("0: ohio 3")
    await queue(duel, duel.bob, "place all texas")
    await duel.tap(duel.ada, "End turn")
    assert duel.pings() == [duel.bob.id]
    assert "as far as they could go" in duel.board.text
    await duel.wait(DAY)
    assert (await state(duel)).missed == ()


async def test_queued_orders_can_be_cancelled(duel):
    await duel.arrange("0: ohio 3")
    offer = await duel.type(duel.bob, "turn", orders="place all texas; done")
    await duel.tap(duel.bob, "Queue", offer)
    await duel.tap(duel.bob, "Cancel", offer)
    await duel.tap(duel.ada, "End turn")
    assert await duel.on_turn() is duel.bob


async def test_an_offer_that_the_turn_has_overtaken_plays_nothing_unasked(duel):
    await duel.arrange("0: ohio 3")
    offer = await duel.type(duel.bob, "turn", orders="place all texas; done")
    await duel.tap(duel.ada, "End turn")
    await duel.tap(duel.bob, "Queue", offer)
    assert await duel.on_turn() is duel.bob
    await duel.tap(duel.bob, "Play it now", offer)
    assert await duel.on_turn() is duel.ada


async def test_a_claim_setup_for_four_takes_a_few_visits(club):
    people = [club.ada, club.bob, club.sam, club.member("Cyd")]
    await club.start(*people, setup="claim", map="world")
    visits = 0
    while (game := await club.game()).state.in_setup:
        person, visits = await club.on_turn(), visits + 1
        empty, own = (game.state.territories_of(each) for each in (None, game.state.seat))
        wishes = empty[visits % 2 :: 2][:14] or empty
        line = ", ".join(wishes) if empty else f"place 5 {own[0]}, rest {own[1]}"
        assert (await club.type(person, "turn", orders=line)).private
        await club.wait(600)
    assert visits <= 16
    assert len(club.pings()) <= visits
    assert sum(game.state.armies.values()) == 136
    assert len(club.boards()) == 1


async def test_a_setup_is_planned_by_taps_and_a_pick_that_was_taken_is_passed_over(club):
    await club.start(club.ada, club.bob, setup="claim")
    planner = await club.tap(club.bob, "Plan ahead")
    for name in ("Ohio", "Texas"):
        await club.pick(club.bob, "Add a territory", name, planner)
    assert "Queued:** Ohio and Texas" in planner.text
    assert "Ohio" not in club.board.text
    await club.type(club.ada, "place", territory="ohio")
    assert (await state(club)).territories_of(1) == ["texas"]
    assert club.pings() == []
    await club.pick(club.bob, "Add a whole region", "Pacific", planner)
    assert "California" in planner.text
    await club.tap(club.bob, "Clear", planner)
    await club.type(club.ada, "place", territory="maine")
    assert club.pings() == [club.bob.id]


async def test_a_dealt_setup_is_finished_in_two_taps(club):
    await club.start(club.ada, cpus=2, setup="deal")
    planner = await club.tap(club.ada, "Plan ahead")
    await club.pick(club.ada, "Add a territory", "", planner)
    await club.tap(club.ada, "The rest on", planner)
    await club.let_cpus_play()
    after = await state(club)
    assert after.round == 1
    assert max(after.armies[each] for each in after.territories_of(0)) == 35 - 15


async def test_the_next_ping_tells_of_the_rounds_that_queued_orders_slept_through(duel):
    await duel.arrange("0: ohio 30, oklahoma 1 | 1: texas 30")
    await queue(duel, duel.bob, "place all texas; blitz oklahoma; done")
    await duel.type(duel.ada, "turn", orders="blitz indiana; done")
    assert duel.pings() == [duel.ada.id]
    await duel.pass_turn(duel.ada)
    assert "You lost Indiana to Ada." in duel.board.text
    assert "Your armies took Oklahoma." in duel.board.text


async def test_a_queued_attack_is_held_back_when_its_unnamed_source_has_fallen(duel):
    await duel.arrange("0: ohio 9, illinois 60 | 1: indiana 12, michigan 2")
    await queue(duel, duel.bob, "place all maine; blitz ohio; done")
    await duel.type(duel.ada, "turn", orders="blitz indiana from illinois; occupy 3; done")
    assert "Indiana has changed hands" in (await duel.type(duel.bob, "turn")).text


async def test_a_lone_roll_does_not_throw_the_turn_away_unless_it_is_meant(duel):
    await duel.arrange("0: ohio 20, kentucky 1 | 1: indiana 9")
    assert "only once" in (await duel.type(duel.ada, "turn", orders="attack in; done")).text
    await duel.type(duel.ada, "turn", orders="attack in 3 dice; fortify ohio ky keep 4")
    after = await state(duel)
    assert (after.seat, after.armies["ohio"]) == (1, 4)


async def test_a_box_that_outlives_its_board_still_plays(duel):
    await duel.arrange("0: ohio 3")
    await duel.tap(duel.ada, "Type orders")
    form, old = duel.last_result.modal, duel.board
    field = {"type": 18, "component": {"type": 4, "custom_id": "orders", "value": "done"}}
    sent = duel._interaction(duel.ada, 5, {"custom_id": form["custom_id"], "components": [field]})
    sent[1]["message"] = duel._payload_of(old)
    await duel.type(duel.sam, "map")
    await duel.together(sent)
    assert duel.pings() == [duel.bob.id]


async def test_a_step_that_has_no_armies_to_place_is_told_the_real_cause(duel):
    await reinforcing(duel)
    answer = await duel.type(duel.ada, "turn", orders="place 3 ohio; place 1 kentucky")
    assert "The steps before this one place all your armies" in answer.text
    await duel.type(duel.ada, "place", territory="ohio")
    for line in ("place 4 ohio; blitz indiana", "blitz indiana; place 4 ohio", "trade; done"):
        answer = await duel.type(duel.ada, "turn", orders=line)
        assert "You have already placed all your new armies" in answer.text
        assert "Leave this step out." in answer.text
        assert "dice" not in answer.text


async def test_a_trade_in_a_game_without_cards_is_told_that_there_are_none(club):
    await club.start(club.ada, club.bob, sets="none")
    await club.arrange("0: ohio 3")
    for line in ("trade", "trade foot foot foot"):
        assert "without cards" in (await club.type(club.ada, "turn", orders=line)).text


async def test_the_board_tells_every_conquest_of_a_long_line(duel):
    await duel.arrange("0: ohio 60")
    await duel.type(duel.ada, "turn", orders="blitz indiana, illinois, iowa, nebraska, wyoming")
    assert "took Indiana, Illinois, Iowa, Nebraska and Wyoming from Bob" in duel.board.text
    assert "`/log` has every move." in duel.board.text


def box_of(panel):
    return panel.text.split("```")[1].strip("\n").splitlines()


async def test_a_line_is_shown_one_step_to_a_row_that_fits_a_phone(duel):
    await reinforcing(duel)
    chain = "blitz indiana, illinois, iowa, nebraska, south dakota, texas keep 2"
    mistake = await duel.type(duel.ada, "turn", orders=f"trade; place all ohio then {chain}; done")
    assert box_of(mistake) == [
        "trade",
        "place all ohio",
        "blitz indiana, illinois, iowa,",
        "  nebraska, south dakota,",
        "  👉texas👈 keep 2",
        "done",
    ]
    await duel.tap(duel.ada, "Edit", mistake)
    [box] = duel.last_result.modal["components"]
    assert box["component"]["value"] == f"trade\nplace all ohio\n{chain}\ndone"


async def test_a_step_that_takes_several_rows_is_queued_whole(duel):
    await duel.arrange("0: ohio 1, indiana 1, michigan 1, pennsylvania 1 | 1: kentucky 60")
    await queue(duel, duel.bob, "place all ky; blitz indiana, michigan, ohio, pennsylvania from ky")
    orders = (await duel.game()).table.plans[duel.bob.id].orders
    assert [each.source for each in orders[1:]] == ["kentucky", "indiana", "michigan", "ohio"]


@pytest.mark.parametrize("line", ["place all ohio", "place all ohio; blitz indiana, illinois"])
async def test_after_an_edit_the_board_follows_below_the_panel(duel, line):
    await reinforcing(duel, "0: ohio 3 | 1: indiana 90")
    mistake = await duel.type(duel.ada, "turn", orders="place all atlantis")
    await duel.tap(duel.ada, "Edit", mistake)
    await duel.fill_in(duel.ada, orders=line)
    assert duel.board.id > mistake.id
    assert "placed 3 on Ohio" in duel.board.text


async def test_buttons_on_a_panel_that_shows_its_line_in_one_row_still_play_it(duel, monkeypatch):
    await duel.arrange("0: ohio 3")
    with monkeypatch.context() as released:
        released.setattr(words, "shown", lambda line, *_: f"```\n{line}\n```")
        offer = await duel.type(duel.bob, "turn", orders="place all texas; done")
    await duel.tap(duel.bob, "Queue", offer)
    assert box_of(offer) == ["place all texas", "done"]
