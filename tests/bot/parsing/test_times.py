import pytest

from bot.parsing import times
from engine.refusal import Refusal


@pytest.mark.parametrize(
    ("text", "seconds"),
    [
        ("1m", 60),
        ("24H", 86400),
        ("1h 30m", 5400),
        ("1,5 hours", 5400),
        ("1 week", 604800),
        (" Off", None),
    ],
)
def test_a_turn_time_is_read_as_people_write_it(text, seconds):
    assert times.turn_time(text) == seconds


@pytest.mark.parametrize("text", ["", "5", "59s", "8d", "-1h", "3 fortnights", "9" * 400 + "d"])
def test_a_turn_time_that_will_not_do_is_refused(text):
    with pytest.raises(Refusal):
        times.turn_time(text)


@pytest.mark.parametrize(
    "text", ["22-7", "22:00 – 07:00", "10pm to 7am", "2200-0700", "22h-7h", "10-7am", "10pm to 7"]
)
def test_quiet_hours_are_read_as_people_write_them(text):
    assert [each.hour for each in times.quiet_hours(text)] == [22, 7]


@pytest.mark.parametrize("text", ["night", "7-7", "25-3", "11-7", "22:61-7"])
def test_quiet_hours_that_are_unclear_are_refused(text):
    with pytest.raises(Refusal):
        times.quiet_hours(text)


@pytest.mark.parametrize(
    ("text", "zone"),
    [
        ("new york", "America/New_York"),
        ("europe/berlin", "Europe/Berlin"),
        ("São Paulo", "America/Sao_Paulo"),
        ("San Francisco", "America/Los_Angeles"),
        ("PST", "America/Los_Angeles"),
        ("GMT-3", "UTC-03:00"),
        ("+5:30", "UTC+05:30"),
    ],
)
def test_a_time_zone_is_read_as_people_write_it(text, zone):
    assert times.zone(text) == zone


@pytest.mark.parametrize("text", ["../../etc/passwd", "UTC+99", "Atlantis City"])
def test_an_unknown_time_zone_is_refused(text):
    with pytest.raises(Refusal):
        times.zone(text)
