"""The live board and the private one, played by tapping."""

import re

import pytest

from engine.position import Phase

FRONT = "0: ohio 30, kentucky 6, michigan 1 | 1: indiana 2"
ALWAYS = ["Play close up", "My cards", "Regions", "Type orders"]


@pytest.fixture
async def duel(club):
    await club.start(club.ada, club.bob)
    return club


async def state_of(club):
    return (await club.game()).state


async def test_the_sample_turn_takes_at_most_12_taps_and_no_typing(duel):
    await duel.arrange(FRONT, phase=Phase.REINFORCE, in_hand=7)
    ada, duel.taps = duel.ada, 0

    await duel.pick(ada, "Place", "Ohio")
    await duel.tap(ada, "All")
    for attack in (r"Ohio \d+ → Indiana", r"Indiana \d+ → Illinois"):
        await duel.pick(ada, "Choose an attack", attack)
        await duel.tap(ada, "Blitz")
        await duel.tap(ada, "All")
    await duel.tap(ada, "Fortify")
    await duel.pick(ada, "Move armies from", "Kentucky")
    await duel.pick(ada, "Move them to", "Ohio")
    await duel.tap(ada, "All")

    state = await state_of(duel)
    assert duel.taps <= 12
    assert (state.owner["indiana"], state.owner["illinois"], state.armies["ohio"]) == (0, 0, 6)
    assert await duel.on_turn() is duel.bob


async def test_a_tap_edits_the_board_in_place_with_a_fresh_picture(duel):
    await duel.arrange(FRONT)
    board, pictures = duel.board, [duel.board.files["board.png"]]
    await duel.pick(duel.ada, "Choose", "Ohio 30 → Indiana 2 · >99%")
    pictures.append(board.files["board.png"])
    assert ">99% to win" in board.text
    assert "Ohio 30 → Indiana 2" in board.options("Choose")
    await duel.tap(duel.ada, "Roll")
    pictures.append(board.files["board.png"])
    assert duel.board.id == board.id
    assert len(set(pictures)) == 3
    assert "🎲" in board.text
    assert "against" in board.alt


async def test_what_the_picture_shows_is_in_its_alt_text_and_not_in_the_message(duel):
    await duel.arrange(FRONT, hands={1: "texas wild"})
    for board in (duel.board, await duel.tap(duel.ada, "Play close up")):
        for told in (
            "Round 1 · Attack",
            "Ada: 3 territories, 37 armies, +3 a turn, 0 cards.",
            "Bob: 47 territories, 48 armies",
            "2 cards",
            "worth 4 armies",
        ):
            assert told in board.alt
        assert not re.search("Round|territories|a turn|worth", board.text)


async def test_a_board_leads_with_the_map_then_one_line_then_the_controls(duel):
    await duel.arrange(FRONT)
    await duel.type(duel.ada, "attack", target="indiana")
    for board in (duel.board, await duel.tap(duel.ada, "Play close up")):
        picture, prompt, controls, *rest = board.parts
        assert "items" in picture
        assert re.fullmatch(r". \*\*Ada's turn\.\*\* .+", prompt["content"])
        assert "components" in controls
        assert any("🎲" in each.get("content", "") for each in rest)


async def test_the_seeds_hash_is_on_public_record_without_being_spelt_out(duel):
    whole = (await duel.game()).seed_hash
    opening, board = duel.messages()
    assert f"={whole})" in opening.text
    assert whole not in re.sub(r"\(https://\S+\)", "", opening.text) + board.text


async def test_the_controls_show_only_what_is_legal_now(duel):
    await duel.arrange(FRONT, phase=Phase.REINFORCE, in_hand=7)
    ada, board = duel.ada, duel.board
    assert list(board.buttons) == ALWAYS
    await duel.pick(ada, "Place", "Ohio")
    assert list(board.buttons) == ["+1", "+5", "All (7)", *ALWAYS]
    await duel.tap(ada, "+5")
    assert list(board.buttons) == ["+1", "All (2)", "Undo", *ALWAYS]
    await duel.tap(ada, "All")
    assert list(board.buttons) == ["Undo", "Fortify", "End turn", *ALWAYS]
    await duel.pick(ada, "Choose", "Ohio 37 → Indiana")
    assert list(board.buttons)[:4] == ["Roll", "Blitz", "More", "Cancel"]
    await duel.tap(ada, "Blitz")
    assert [label.split()[0] for label in board.buttons][:4] == ["Least", "Half", "All", "Other"]
    assert "End turn" not in board.buttons


async def test_three_quick_taps_on_plus_one_place_three(duel):
    await duel.arrange(FRONT, phase=Phase.REINFORCE, in_hand=7)
    await duel.pick(duel.ada, "Place", "Kentucky")
    await duel.together(*(duel.tapping(duel.ada, "+1") for _ in range(3)))
    assert (await state_of(duel)).armies["kentucky"] == 9
    assert "4 armies to place" in duel.board.text


async def test_a_placement_from_an_earlier_turn_is_stale(duel):
    await duel.arrange(FRONT, phase=Phase.REINFORCE, in_hand=7)
    await duel.pick(duel.ada, "Place", "Kentucky")
    old = duel.board.button("+1")
    for person, territory in ((duel.ada, "ohio"), (duel.bob, "texas")):
        await duel.type(person, "place", territory=territory)
        await duel.type(person, "done")
    [answer] = await duel.together(duel.tapping(duel.ada, custom_id=old))
    assert "moved on" in answer.text
    assert (await state_of(duel)).armies["kentucky"] == 6


async def test_a_doubled_roll_is_rolled_once(duel):
    await duel.arrange("0: ohio 30 | 1: indiana 30")
    await duel.pick(duel.ada, "Choose", "Ohio 30 → Indiana")
    _, second = await duel.together(*(duel.tapping(duel.ada, "Roll") for _ in range(2)))
    state = await state_of(duel)
    assert state.armies["ohio"] + state.armies["indiana"] == 58
    assert second.private
    assert "moved on" in second.text
    assert "Roll" in duel.board.buttons


async def test_end_turn_tapped_twice_ends_one_turn(duel):
    await duel.arrange(FRONT)
    await duel.together(*(duel.tapping(duel.ada, "End turn") for _ in range(2)))
    assert await duel.on_turn() is duel.bob
    assert (await state_of(duel)).round == 1


async def test_undo_makes_the_buttons_before_it_stale(duel):
    await duel.arrange(FRONT, phase=Phase.REINFORCE, in_hand=3)
    await duel.type(duel.ada, "place", territory="ohio")
    old = duel.board.button("End turn")
    await duel.tap(duel.ada, "Undo")
    assert "took back 3 armies from Ohio" in duel.board.text
    await duel.type(duel.ada, "place", territory="kentucky")
    [answer] = await duel.together(duel.tapping(duel.ada, custom_id=old))
    assert "moved on" in answer.text


async def test_attacks_come_best_first_tagged_and_can_be_narrowed(duel):
    await duel.arrange(
        "0: california 9, washington 4, alaska 1, hawaii 1, nevada 1, texas 3, ohio 2 | 1: oregon 1"
    )
    board = duel.board
    options = board.menu("Choose")["options"]
    assert options[0]["label"] == "California 9 → Oregon 1 · >99%"
    assert options[0]["description"].startswith(">99% · CA → OR · completes Pacific Coast +")
    assert any("breaks" in each["description"] for each in options)
    await duel.pick(duel.ada, "Show only", "Texas")
    assert {label.split()[0] for label in board.options("Choose")} == {"Texas"}
    await duel.pick(duel.ada, "Show only", "All my")
    assert len(board.options("Choose")) == len(options)


async def test_more_rolls_fewer_dice_or_blitzes_to_a_floor(duel):
    await duel.arrange("0: ohio 12 | 1: indiana 200")
    await duel.pick(duel.ada, "Choose", "Ohio 12 → Indiana")
    await duel.tap(duel.ada, "More")
    await duel.tap(duel.ada, "Roll 1 die")
    state = await state_of(duel)
    assert state.armies["ohio"] + state.armies["indiana"] == 211
    await duel.pick(duel.ada, "Blitz, but keep", "Keep 4 ")
    assert (await state_of(duel)).armies["ohio"] == 4


async def test_other_offers_every_number_and_a_form_that_outlives_a_restart(duel):
    await duel.arrange("0: ohio 100")
    await duel.type(duel.ada, "blitz", target="indiana")
    await duel.tap(duel.ada, "Other")
    await duel.tap(duel.ada, "Type a number")
    assert "not a number" in (await duel.fill_in(duel.ada, "lots")).text
    await duel.tap(duel.ada, "Type a number")
    await duel.restart()
    await duel.fill_in(duel.ada, "37")
    assert (await state_of(duel)).armies["indiana"] == 37
    assert "moved 37 armies into Indiana" in duel.board.text


async def test_every_territory_can_be_reached_through_the_pages_of_a_menu(club):
    await club.start(club.ada, club.bob, setup="claim")
    offered = set()
    for _ in range(3):
        *territories, more = club.board.options("Claim")
        offered.update(territories)
        await club.pick(club.ada, "Claim", "More")
    assert more == "More… (page 1 of 3)"
    assert len(offered) == 50


async def test_finish_for_me_hands_over_the_setup_and_no_more(club):
    await club.start(club.ada, cpus=2, setup="claim")
    await club.tap(club.ada, "Finish for me")
    assert "CPU is finishing" in (await club.type(club.ada, "place", territory="ohio")).text
    await club.let_cpus_play()
    state = await state_of(club)
    assert (state.phase, state.seat, state.round) == (Phase.REINFORCE, 0, 1)
    assert state.armies_of(0) == 35
    assert "to place" in club.board.text


async def test_close_up_keeps_what_is_only_considered_private(duel):
    await duel.arrange(FRONT)
    private = await duel.tap(duel.ada, "Play close up")
    public = duel.board.parts
    await duel.pick(duel.ada, "Choose", "Ohio 30 → Indiana", private)
    assert private.private
    assert "Blitz" in private.buttons
    assert duel.board.parts == public

    await duel.tap(duel.ada, "Blitz", private)
    assert "took Indiana" in private.text
    assert "took Indiana" in duel.board.text


async def test_a_stale_tap_on_a_private_board_redraws_it_with_the_reason(duel):
    await duel.arrange("0: ohio 30 | 1: indiana 30")
    private = await duel.tap(duel.ada, "Play close up")
    await duel.type(duel.ada, "attack", target="indiana")
    await duel.tap(duel.ada, "End turn", private)
    assert "moved on" in private.text
    assert await duel.on_turn() is duel.ada
    await duel.tap(duel.ada, "End turn", private)
    assert "Bob's turn" in private.text


async def test_a_button_that_this_release_does_not_know_gets_an_answer(duel):
    game_id = (await duel.game()).id
    for custom_id in ("ml:teleport:1:::", f"ml:roll:{game_id}::m.999.0.0.:", "other"):
        [answer] = await duel.together(duel.tapping(duel.ada, custom_id=custom_id))
        assert "do not know that button" in answer.text


async def test_end_turn_does_not_look_like_the_confirmation_of_a_fortify(duel):
    await duel.arrange("0: ohio 7, kentucky 1")
    await duel.tap(duel.ada, "Fortify")
    styles = {part["label"]: part["style"] for part in duel.board.parts if part["type"] == 2}
    assert styles["End turn without moving"] == styles["Back"] != styles["All (6)"]


async def test_the_close_up_stays_where_the_player_is_busy(duel):
    await duel.arrange("0: ohio 9, oregon 30 | 1: indiana 1, illinois 6, michigan 6, kentucky 6")
    private = await duel.tap(duel.ada, "Play close up")
    assert private.alt.startswith("Close-up. Oregon")
    await duel.pick(duel.ada, "Choose", "Ohio 9 → Indiana", private)
    await duel.tap(duel.ada, "Blitz", private)
    await duel.tap(duel.ada, "Least", private)
    assert private.alt.startswith("Close-up. Indiana")
    await duel.tap(duel.ada, "Fortify", private)
    assert "Oregon" not in private.alt


async def test_while_claiming_the_private_board_shows_the_whole_map(club):
    await club.start(club.ada, club.bob, setup="claim")
    private = await club.tap(club.ada, "Play close up")
    assert private.files["close-up.png"] == club.board.files["board.png"]


async def test_a_roll_shows_its_faces_and_who_lost_what(duel):
    await duel.arrange("0: ohio 2 | 1: indiana 5")
    await duel.type(duel.ada, "attack", target="indiana")
    assert re.search(r"🎲 `\d` against `\d` `\d`: (Ada|Bob) lost 1 army\.", duel.board.text)
