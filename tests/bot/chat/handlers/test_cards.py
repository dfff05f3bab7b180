"""Hands, by DM and in private, and trading them."""

import json

import pytest

from engine.position import Phase

FRONT = "0: ohio 30, kentucky 6"
SILENT = 1 << 12


@pytest.fixture
async def duel(club):
    await club.start(club.ada, club.bob)
    return club


async def hand(club, seat=0):
    return (await club.game()).state.hands[seat]


async def earn_a_card(club):
    await club.arrange(FRONT)
    await club.type(club.ada, "blitz", target="indiana")
    await club.type(club.ada, "occupy")
    return await club.type(club.ada, "done")


async def test_a_drawn_card_comes_by_silent_dm_with_a_picture_and_a_link(duel):
    await earn_a_card(duel)
    [dm], [card] = duel.dms(duel.ada), await hand(duel)
    assert card.symbol in dm.text
    assert dm.files["cards.png"].startswith(b"\x89PNG")
    assert f"/{duel.guild.id}/{duel.channel.id}" in json.dumps(dm.parts)
    assert duel.ada.user.dm_channel.last_message.flags.value & SILENT
    assert duel.dms(duel.bob) == []


async def test_with_dms_closed_the_move_stands_and_the_player_is_told_once(duel):
    path = f"/channels/{duel.ada.user.dm_channel.id}/messages"
    duel.env.inject_error("POST", path, status=403, code=50007, times=None)
    told = await earn_a_card(duel)
    assert told.private
    assert "can't send you DMs" in told.text
    assert "cards.png" in told.files

    await duel.type(duel.bob, "place", territory="texas")
    await duel.type(duel.bob, "done")
    await duel.restart()
    assert not (await earn_a_card(duel)).private
    assert "Your cards (2)" in (await duel.tap(duel.ada, "My cards")).text
    assert await duel.bot.tables.store.due_games(float("inf"), alarms=False) == []


async def test_trade_shows_the_set_its_value_and_its_bonus_in_private(duel):
    await duel.arrange(FRONT, phase=Phase.REINFORCE, in_hand=3, hands={0: "ohio texas wild"})
    offer = await duel.tap(duel.ada, "Trade")
    assert offer.private
    assert "Worth 4 armies, and +2 on Ohio" in offer.text
    await duel.tap(duel.ada, "Trade for 4", offer)
    assert "7 armies to place" in duel.board.text
    assert "traded Ohio" in duel.board.text
    assert "no cards" in duel.dms(duel.ada)[-1].text


async def test_another_set_can_be_chosen_and_a_doubled_trade_is_made_once(duel):
    cards = {0: "foot foot foot horse horse horse wild"}
    await duel.arrange(FRONT, phase=Phase.REINFORCE, in_hand=3, hands=cards)
    assert not any(menu.startswith("Place") for menu in duel.board.menus)
    assert "must trade" in (await duel.type(duel.ada, "place", territory="ohio")).text
    offer = await duel.tap(duel.ada, "Trade")
    late = duel.tapping(duel.ada, "Trade for", offer)
    await duel.pick(duel.ada, "Trade another", r".*\(foot\), .*\(horse\), wild", offer)
    [answer] = await duel.together(late)
    assert "moved on" in answer.text
    assert sorted(card.symbol for card in await hand(duel)) == ["foot", "foot", "horse", "horse"]


async def test_trading_on_the_private_board_stays_on_it(duel):
    await duel.arrange(FRONT, phase=Phase.REINFORCE, in_hand=3, hands={0: "ohio texas wild"})
    private = await duel.tap(duel.ada, "Play close up")
    await duel.tap(duel.ada, "Trade", private)
    await duel.tap(duel.ada, "Trade for 4", private)
    assert "7 armies to place" in private.text
    assert "7 armies to place" in duel.board.text


@pytest.mark.parametrize(
    "typed", ["new-york, texas, wild", "New York tx WILD", "wild + NY + Texs", None]
)
async def test_cards_can_be_named_as_people_type(duel, typed):
    cards = {0: "new-york texas wild" + " maine" * bool(typed)}
    await duel.arrange(FRONT, phase=Phase.REINFORCE, in_hand=3, hands=cards)
    await duel.type(duel.ada, "trade", **({"cards": typed} if typed else {}))
    assert [card.territory for card in await hand(duel)] == ["maine"] * bool(typed)


async def test_cards_can_be_named_by_symbol_and_wrong_ones_are_refused(duel):
    await duel.arrange(FRONT, phase=Phase.REINFORCE, in_hand=3, hands={0: "foot foot foot horse"})
    assert "not a set" in (await duel.type(duel.ada, "trade", cards="foot foot horse")).text
    assert (
        "three of your cards" in (await duel.type(duel.ada, "trade", cards="wild foot foot")).text
    )
    [choice] = await duel.ada.autocomplete(duel.channel, "trade", "cards", "")
    await duel.type(duel.ada, "trade", cards=choice["value"])
    assert [card.symbol for card in await hand(duel)] == ["horse"]


async def test_card_move_in_forced_trade_and_old_buttons_all_outlive_restarts(club):
    await club.start(club.ada, club.bob, cpus=1)
    cards = {0: "foot foot", 1: "foot horse horse"}
    await club.arrange("0: ohio 30 | 1: indiana 1", rest=2, hands=cards)
    await club.type(club.ada, "blitz", target="indiana")
    await club.restart()
    await club.tap(club.ada, "All")
    offer = await club.tap(club.ada, "Trade")
    await club.restart()
    await club.tap(club.ada, "Trade for", offer)
    await club.pick(club.ada, "Place", "Indiana")
    await club.restart()
    await club.tap(club.ada, "All")
    await club.restart()
    await club.tap(club.ada, "End turn")
    assert len(await hand(club)) == 3


async def everything_sam_can_see(club):
    seen = [await club.type(club.sam, command) for command in ("map", "log", "rules", "export")]
    seen += [await club.type(club.sam, "cards"), await club.type(club.sam, "map", zoom="ohio")]
    seen += [await club.tap(club.sam, label) for label in club.board.buttons]
    suggestions = await club.sam.autocomplete(club.channel, "trade", "cards", "")
    controls = [(each.buttons, each.menus) for each in seen]
    return suggestions, controls, [(each.text, each.alt, each.files) for each in seen]


async def test_nothing_that_a_spectator_sees_depends_on_hands_or_deck(duel):
    await earn_a_card(duel)
    await duel.type(duel.bob, "place", territory="texas")
    await duel.type(duel.bob, "done")
    await duel.arrange(FRONT, phase=Phase.REINFORCE, in_hand=3, hands={0: "wild horse"})
    with_a_set = await everything_sam_can_see(duel)

    async with duel.bot.tables.changing((await duel.game()).id) as change:
        state = change.game.state
        feet, horses = ([c for c in state.deck if c.symbol == s] for s in ("foot", "horse"))
        state.hands[0] = [*feet[:2], horses[0]]
        state.deck.reverse()
    assert await everything_sam_can_see(duel) == with_a_set
    assert state.seed not in str([(each.body, each.answer) for each in duel.wire.requests])


async def test_an_offer_that_a_placement_outdated_is_renewed(club):
    await club.start(club.ada, club.bob)
    await club.arrange("0: ohio 3", phase=Phase.REINFORCE, in_hand=3, hands={0: "foot foot foot"})
    offer = await club.tap(club.ada, "Trade")
    await club.type(club.ada, "place", territory="ohio", armies="1")
    await club.tap(club.ada, "Trade for", offer)
    assert "traded nothing" in offer.text
    assert (await club.game()).state.sets_traded == 0
    await club.tap(club.ada, "Trade for", offer)
    assert (await club.game()).state.sets_traded == 1


async def test_undo_is_advised_only_where_it_would_allow_the_trade(club):
    await club.start(club.ada, club.bob)
    await club.arrange("0: ohio 30", phase=Phase.REINFORCE, in_hand=3, hands={0: "foot foot foot"})
    await club.type(club.ada, "place", territory="ohio")
    assert "Undo" in (await club.type(club.ada, "trade")).text
    await club.type(club.ada, "blitz", target="indiana")
    await club.type(club.ada, "occupy")
    refusal = (await club.type(club.ada, "trade")).text
    assert "too late" in refusal
    assert "Undo" not in refusal
