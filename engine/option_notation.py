"""The parts of a position in JSON that only some options have: fog, capitals and a mission."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from engine.board import Seat
from engine.fog import Sighting, in_sight
from engine.mission import Kind, Mission
from engine.options import Goal, Options
from engine.position import Phase
from engine.record.checks import check_mission, or_neutral
from engine.record.shapes import (
    Check,
    RecordError,
    any_object,
    list_of,
    number,
    object_with,
    one_of,
)
from engine.view import View


def hidden_of(
    data: Mapping[str, Any], options: Options, owner: Mapping[str, Seat | None]
) -> frozenset[str]:
    """Land with no seat is in the fog. While some is unclaimed, the position must say which."""
    if not options.fog:
        return frozenset()
    unknown = [each for each, seat in owner.items() if seat is None]
    if data["phase"] != Phase.CLAIM:
        return frozenset(unknown)
    hidden = data.get("hidden", [])
    list_of(one_of(unknown, "a territory with no seat"))(hidden, "position.hidden")
    return frozenset(hidden)


def with_sightings(view: View, data: Mapping[str, Any]) -> View:
    if not view.hidden:
        return view
    team = view.team_of(view.seat)
    for each in sorted(view.hidden):
        if in_sight(view.board, view.owner, team, each):
            raise RecordError(f"{each} is in sight of seat {view.seat}, so it needs a seat")
    seen, sightings = data.get("seen", {}), {}
    any_object(seen, "position.seen")
    check = object_with(
        {"seat": or_neutral(_seat_of(view)), "armies": number(1)}, {"round": number(0)}
    )
    for territory, sighting in seen.items():
        _territory_of(view)(territory, "each key of position.seen")
        check(sighting, f"position.seen.{territory}")
        if territory in view.hidden:
            when = sighting.get("round", view.round)
            sightings[territory] = Sighting(sighting["seat"], sighting["armies"], when)
    return replace(view, sightings=sightings)


def with_objectives(view: View, data: Mapping[str, Any]) -> View:
    """Both are dealt when the setup ends."""
    if view.in_setup:
        return view
    if view.options.goal is Goal.CAPITALS:
        object_with({"capitals": list_of(_territory_of(view), 2, len(view.seats))})(
            data, "position"
        )
        return replace(view, capitals=tuple(data["capitals"]))
    if view.options.goal is Goal.MISSIONS:
        object_with({"mission": check_mission(view.board, _seat_of(view))})(data, "position")
        mission = Mission.from_json(data["mission"])
        team = view.team_of(view.seat)
        if mission.kind is Kind.KNOCK_OUT and mission.target in team:
            raise RecordError("the mission's target should be a seat of another side")
        if (
            mission.kind is Kind.KNOCK_OUT
            and mission.target in view.eliminated
            and not view.move_in
        ):
            mission = replace(mission, kind=Kind.TERRITORIES)
        return replace(view, missions=dict.fromkeys(team, mission))
    return view


def _seat_of(view: View) -> Check:
    return number(0, len(view.seats) - 1, "a seat")


def _territory_of(view: View) -> Check:
    return one_of(view.board.territories, "a territory of the map")
