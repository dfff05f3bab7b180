import pytest

from bot.chat.handlers import TAPS
from bot.chat.handlers.looking import MENU
from bot.chat.messages.controls import Choice, Control, Screen, Verb
from bot.chat.screens.console import Console
from bot.cups.objections import CupObjection
from bot.tables.model.objections import Objection
from bot.tables.rules.moves import Stamp
from bot.words import plain
from bot.words.input_reasons import InputReason
from bot.words.refusals import SENTENCES
from engine.board import Board, Region, Territory
from engine.refusal import Reason
from maps import load_builtin
from tests.engine.positions import position


def test_every_reason_has_a_sentence_of_its_own():
    assert len(SENTENCES) == len([*Reason, *Objection, *InputReason, *CupObjection])


def test_every_verb_has_a_handler():
    assert set(TAPS) | set(MENU) == set(Verb)


def test_the_custom_id_format_is_the_one_on_old_messages():
    board = load_builtin("usa").board
    first, second, *_ = board.territories
    control = Control.parse("ml:roll:7:r41:d.0.1.2.nac:2")
    choice = Choice(Screen.DICE, first, second, 2, narrowed=True, counting=True, close_up=True)
    assert control == Control(Verb.ROLL, 7, Stamp(revision=41), choice.encode(board), "2")
    assert Choice.decode(control.choice, board) == choice
    assert Control(Verb.PLACE, 7, Stamp(turn=0)).custom_id == "ml:place:7:t0::"


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("<@123>", "\\<@\u200b123\\>"),
        ("[x](http://a.b)", "\\[x\\](http:\u200b//a.b)"),
        ("discord.gg/x", "discord.\u200bgg/x"),
        ("# big `code` ||s|| ~~t~~ _u_", "\\# big \\`code\\` \\|\\|s\\|\\| \\~\\~t\\~\\~ \\_u\\_"),
        ("- item\\", "\\- item\\\\"),
        ("Zoë O'Neil", "Zoë O'Neil"),
    ],
)
def test_other_peoples_text_stays_text(typed, shown):
    assert plain.escape(typed) == shown


def test_a_name_is_one_visible_line():
    assert plain.display_name("a\nb\u202ec\x00") == "a bc"
    assert plain.display_name("\u200b") == "Player"


def test_clipping_counts_as_discord_does():
    assert plain.length(plain.clip("😀" * 80, 100)) <= 100
    assert plain.fit(["one", "two", "three"], 10) == "one\ntwo\n…"


def test_no_battle_is_shown_as_certain():
    assert [plain.percent(each) for each in (0.9999, 0.974, 0.0001)] == [">99%", "97%", "<1%"]


def test_maps_of_one_id_keep_their_own_names_and_menu_values():
    def seen(*places):
        territories = [Territory(place, name, "all", ()) for place, name in places]
        board = Board("twin", [Region("all", "All", 1)], territories)
        return position("red: | blue:", board=board).view()

    first, second = seen(("a", "Fen_"), ("b", "Moor")), seen(("b", "Dale"), ("a", "Wold"))
    assert [plain.Names(each).territory("a") for each in (first, second)] == ["Fen\\_", "Wold"]
    assert plain.Names(first, markdown=False).territory("a") == "Fen_"
    values = [
        Console(None, view, Choice(close_up=close_up)).fresh_value(target="a")
        for view, close_up in ((first, False), (second, False), (second, True))
    ]
    assert values == ["m..0.0.", "m..1.0.", "m..1.0.c"]
