"""Secret missions: what one asks for, and how far a side has come."""

from bot.words.plain import Names, listing
from engine.board import Seat
from engine.mission import Kind, Mission
from engine.translation import _, ngettext
from engine.view import View


def task(names: Names, mission: Mission) -> str:
    count = mission.territories
    if mission.kind is Kind.REGIONS:
        regions = listing(map(names.region, mission.regions))
        return _("Hold all of {regions}.").format(regions=regions)
    if mission.kind is Kind.KNOCK_OUT:
        return _("Knock out {name}.").format(name=names.seat(mission.target))
    if mission.kind is Kind.GARRISONS:
        return ngettext(
            "Hold {count} territory with at least 2 armies on it.",
            "Hold {count} territories with at least 2 armies on each.",
            count,
        ).format(count=count)
    return ngettext("Hold {count} territory.", "Hold {count} territories.", count).format(
        count=count
    )


def how_far(view: View, mission: Mission, seat: Seat) -> list[str]:
    if mission.kind is Kind.KNOCK_OUT:
        return []
    has, needs = mission.progress(view, seat)
    told = ngettext(
        "Progress: {held} of {count} territory.", "Progress: {held} of {count} territories.", needs
    )
    return [told.format(held=has, count=needs)]


def details(view: View, names: Names, mission: Mission, seat: Seat) -> list[str]:
    """How far the seat's side has come, and what else it should know."""
    if mission.kind is Kind.KNOCK_OUT:
        return _about_target(view, names, mission)
    lines, team = how_far(view, mission, seat), view.team_of(seat)
    if missing := [each for each in mission.places(view) if view.owner[each] not in team]:
        places = listing(map(names.coded, missing))
        lines.append(_("Still to take: {territories}.").format(territories=places))
    if mission.target is not None:
        told = _("The mission was to knock out {name}, but someone else did that.")
        lines.append(told.format(name=names.seat(mission.target)))
    return lines


def _about_target(view: View, names: Names, mission: Mission) -> list[str]:
    left = len(mission.places(view))
    held = (
        ngettext(
            "{name} has {count} territory in your sight, and may have more in the fog.",
            "{name} has {count} territories in your sight, and may have more in the fog.",
            left,
        )
        if view.hidden
        else ngettext(
            "{name} has {count} territory left.", "{name} has {count} territories left.", left
        )
    )
    instead = ngettext(
        "If someone else takes their last one, hold {count} territory instead.",
        "If someone else takes their last one, hold {count} territories instead.",
        mission.territories,
    )
    return [
        held.format(name=names.seat(mission.target), count=left),
        instead.format(count=mission.territories),
    ]


def own(view: View) -> list[str]:
    """The viewer's mission, for a private message. Empty if they have none."""
    if view.mission is None or view.viewer is None:
        return []
    names = Names(view)
    heading = _("Your team's secret mission") if view.options.teams else _("Your secret mission")
    return [
        f"### 🎯 {heading}",
        f"**{task(names, view.mission)}**",
        *details(view, names, view.mission, view.viewer),
        f"-# {how_it_wins(view)}",
    ]


def how_it_wins(view: View) -> str:
    if view.options.teams:
        return _(
            "Your team wins as soon as this is true in your turn or a teammate's. "
            "Their land counts with yours."
        )
    return _("You win as soon as this is true in your own turn.")


def by_side(view: View) -> dict[tuple[Seat, ...], Mission]:
    """The missions that the viewer knows, the winners' first."""
    sides = sorted(view.missions, key=lambda seat: (seat not in view.winners(), seat))
    return {view.team_of(seat): view.missions[seat] for seat in sides}


def revealed(view: View) -> list[str]:
    """Everyone's missions, once the game has ended. Empty if there were none."""
    names = Names(view)
    lines = [
        _("{names}: {mission}").format(
            names=listing(map(names.actor, side)), mission=task(names, mission)
        )
        for side, mission in by_side(view).items()
    ]
    return [f"**🎯 {_('The missions')}**", *lines] if lines else []


def on_board(view: View) -> str:
    if view.in_setup:
        return _("🎯 Secret missions are dealt when the setup ends.")
    if view.options.teams:
        return _("🎯 Complete your team's secret mission to win. **My cards** shows it.")
    return _("🎯 Complete your secret mission to win. **My cards** shows it.")


def on_button(view: View) -> str | None:
    """The touch board's button that opens the missions which the viewer knows."""
    mission, sides = view.mission, by_side(view)
    if len(sides) > 1:
        return _("The missions")
    if mission is None or view.viewer is None:
        return None
    if mission.kind is not Kind.KNOCK_OUT:
        has, needs = mission.progress(view, view.viewer)
        return _("Mission: {held} of {needed}").format(held=has, needed=needs)
    if view.hidden:
        return _("Mission")
    left = len(mission.places(view))
    return ngettext("Mission: {count} to take", "Mission: {count} to take", left).format(count=left)
