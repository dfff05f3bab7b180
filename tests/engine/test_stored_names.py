from dataclasses import fields
from typing import get_args

from engine.events import Event, event_to_json

STORED = {
    "claimed": "seat territory",
    "neutral": "territory armies",
    "placed": "seat territory armies",
    "capital": "seat territory",
    "mission": "seat mission",
    "turn_began": "seat armies round",
    "traded": "seat cards armies bonus",
    "rolled": "seat from to attack defence defender fell",
    "occupied": "seat from to armies",
    "eliminated": "seat by cards_taken",
    "fortified": "seat from to armies",
    "drew": "seat card",
    "turn_ended": "seat",
    "delegated": "seat",
    "covered": "seat",
    "resigned": "seat removed",
    "timed_out": "seat missed",
    "returned": "seat",
    "took_over": "seat name replaces",
    "undone": "seat territory armies",
    "won": "seat reason",
    "nobody_won": "seat reason",
}


def test_every_event_is_stored_under_the_names_that_records_and_databases_hold():
    written = [event_to_json(kind(*[0] * len(fields(kind)))) for kind in get_args(Event)]
    assert {each.pop("type"): " ".join(each) for each in written} == STORED
