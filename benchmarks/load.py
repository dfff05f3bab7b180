"""Drives the real process against the Discord stand-in on loopback, and says how it held up.

    python benchmarks/load.py [--json] [--against 100000]

"Capacity" in docs/running.md explains the scenario and the figures. Linux only.
"""

import argparse
import asyncio
import gc
import json
import os
import sys
from collections import Counter, defaultdict
from collections.abc import Iterable
from contextlib import suppress
from math import ceil
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

import uvloop

sys.path.append(str(Path(__file__).parents[1]))

import load_gauges as gauges
from load_crowd import PATIENCE_SECONDS, Crowd, Offer
from load_games import Plot, stock

from bot.tables.tables import REQUESTS_REMEMBERED
from maps import builtin_ids, load_builtin
from tests.bot.harness.loopback import TOKEN, Party, StandIn
from tests.bot.harness.loopback.world import COMMAND, Interaction

LEAST = {"moves_per_second": 100}
MOST = {
    "p99_ms": 300,
    "rss_mb": 400,
    "lost": 0,
    "slowest_ack_ms": 3000,
    "start_ratio": 2,
    "start_cpu_ratio": 2,
    "move_ratio": 2,
    "move_cpu_ratio": 2,
}
RATIOS = {
    "start_ratio": "start_s",
    "start_cpu_ratio": "start_cpu_s",
    "move_ratio": "p50_ms",
    "move_cpu_ratio": "cpu_ms_per_move",
}
GLANCE_SECONDS = 0.25
AT_REST = 0.1
"""The share of a core below which the bot has finished starting."""
LONGEST_WAIT = 300

Figures = dict[str, float]


class Trial:
    """One life of the bot, on a database of its own."""

    def __init__(self, discord: StandIn, folder: Path, plan: argparse.Namespace) -> None:
        self._discord, self._folder, self._plan = discord, folder, plan
        self._database = folder / "load.db"
        self._now = discord.world.now

    async def run(self, stored: int) -> Figures:
        parties = await self._set_up(stored)
        log_path = self._folder / "bot.log"
        with log_path.open("wb") as log:
            began = self._now()
            settings = {"DISCORD_TOKEN": TOKEN, "MARCHLANDS_DATABASE": str(self._database)}
            bot = await self._discord.start_bot(self._folder, log=log, **settings)
            try:
                figures = await self._start(bot.pid, began, parties[0])
                figures = await self._load(bot.pid, parties) | figures
            finally:
                with suppress(ProcessLookupError):
                    bot.kill()
                await bot.wait()
                troubles = [
                    line for line in log_path.read_text().splitlines() if " INFO " not in line
                ]
                for line in troubles[:20]:
                    _say(f"the bot's log: {line}")
        return figures

    async def _set_up(self, stored: int) -> list[Party]:
        """The live games' threads are open. The others' are archived, so no gateway lists them."""
        discord, plan = self._discord, self._plan
        _say(f"storing {stored:,} games")
        guilds = [discord.add_guild() for _ in range(plan.servers)]
        parents = [discord.add_channel(guild) for guild in guilds]
        maps = [load_builtin(each) for each in plan.maps]
        await stock(self._database, stored, [guild.id for guild in guilds], maps)
        parties = []
        for plot in map(Plot, range(1, plan.live + 1)):
            parent = parents[plot.number % len(parents)]
            thread = discord.add_channel(parent.guild, plot.channel_id, parent=parent)
            people = [discord.add_user(*each) for each in plot.people]
            parties.append(Party(discord, thread, people, Random(plot.number)))
        return parties

    async def _start(self, pid: int, began: float, party: Party) -> Figures:
        """Start-up is over once the bot has drawn a board, heard of its servers and gone quiet."""
        _say(f"starting the bot, process {pid}")
        log = self._folder / "bot.log"
        await self._discord.until(lambda: "ready as" in log.read_text(), LONGEST_WAIT)
        await party.type(party.people[0], "map")
        while True:
            spent, at = gauges.cpu_seconds(pid), self._now()
            await asyncio.sleep(GLANCE_SECONDS)
            if gauges.cpu_seconds(pid) - spent < AT_REST * GLANCE_SECONDS:
                return {"start_s": round(at - began, 2), "start_cpu_s": round(spent, 2)}

    async def _load(self, pid: int, parties: list[Party]) -> Figures:
        plan, rest = self._plan, self._discord.rest
        crowd = Crowd(self._discord, parties, plan.commands)
        _say(f"calling up {len(parties):,} boards")
        await crowd.call_up_boards()
        _say(f"playing for {plan.warm_up:g} + {plan.seconds:g} s")
        # Collections would stop the stand-in for up to a third of a second, at the bot's cost.
        gc.disable()
        playing = asyncio.create_task(crowd.play(plan.rate, plan.warm_up + plan.seconds))
        await asyncio.sleep(plan.warm_up)

        began, spent, asked = self._now(), gauges.cpu_seconds(pid), rest.counts.copy()
        stolen, lags = gauges.stolen_seconds(), []
        while (left := began + plan.seconds - self._now()) > 0:
            await asyncio.sleep(min(left, GLANCE_SECONDS))
            lags.append(gauges.lags(self._database, self._now()))
        ended, spent, asked = self._now(), gauges.cpu_seconds(pid) - spent, rest.counts - asked
        load_average, stolen = os.getloadavg()[0], gauges.stolen_seconds() - stolen

        await playing
        unfinished = await self._unfinished()
        sent = [each for offer in crowd.offers for each in offer.sent]
        shown = sum(each.is_move and began <= (each.pictured_at or 0) < ended for each in sent)
        lost = self._lost(sent)
        return {
            "moves_per_second": round(shown / (ended - began), 1),
            **_waits([offer for offer in crowd.offers if offer.at >= began]),
            "rss_mb": round(gauges.peak_megabytes(pid)),
            "lost": lost.total() + unfinished,
            **{f"lost_{cause}": count for cause, count in lost.items()},
            "unfinished": unfinished,
            "cpu_ms_per_move": round(spent * 1000 / max(shown, 1), 1),
            "owed_lag_median_ms": _ms(median(message for message, _ in lags)),
            "owed_lag_max_ms": _ms(max(message for message, _ in lags)),
            "cpu_turn_lag_max_ms": _ms(max(step for _, step in lags)),
            "limited_per_second": round(_limited(asked).total() / (ended - began), 1),
            **{
                f"{route}_per_move": round(asked[route] / max(shown, 1), 2)
                for route in _limited(asked)
            },
            "answered_429": sum(rest.rates.refused.values()),
            "load_average": round(load_average, 1),
            "stolen_seconds": round(stolen, 1),
        }

    async def _unfinished(self) -> int:
        """The work that the bot has not done in good time after the last move."""
        try:
            await self._discord.until(
                lambda: not gauges.unfinished(self._database), PATIENCE_SECONDS
            )
        except TimeoutError:
            return gauges.unfinished(self._database)
        return 0

    def _lost(self, sent: list[Interaction]) -> Counter[str]:
        """By cause, of all that were sent, the warm-up included."""
        stored, by_channel = (
            gauges.requests_stored(self._database, self._plan.live),
            defaultdict(list),
        )
        lost = {each: "no_picture" for each in sent if not each.pictured_at}
        lost |= {each: "no_ack" for each in sent if not each.acknowledged_at}
        for each in sent:
            by_channel[each.channel] += [each] * each.is_move
        for moves in by_channel.values():
            latest = moves[-REQUESTS_REMEMBERED:]
            lost |= {each: "not_stored" for each in latest if each.id not in stored}
        for words, count in Counter(str(each.said_in_private) for each in lost).most_common(5):
            _say(f"{count} lost, and told {words}")
        return Counter(lost.values())


def _waits(offers: list[Offer]) -> Figures:
    sent = [each for offer in offers for each in offer.sent]
    moves = [each for each in sent if each.is_move]

    def until(moment: str, interactions: Iterable[Interaction]) -> list[float]:
        """What never came counts as the longest wait."""
        return [
            at - each.sent_at if (at := getattr(each, moment)) else PATIENCE_SECONDS
            for each in interactions
        ]

    picks = [each for each in sent if not each.is_move]
    return {
        "p50_ms": _percentile_ms(until("pictured_at", moves), 50),
        "p99_ms": _percentile_ms(until("pictured_at", moves), 99),
        "pick_p99_ms": _percentile_ms(until("pictured_at", picks), 99),
        "slowest_ack_ms": _percentile_ms(until("acknowledged_at", sent), 100),
        "moves": len(moves),
        "commands": sum(each.kind == COMMAND for each in moves),
        "picks": len(picks),
        "not_offered": len(offers) - len(moves),
        "offer_late_p99_ms": _percentile_ms([offer.late for offer in offers], 99),
    }


def _limited(asked: Counter[str]) -> Counter[str]:
    """The requests that count towards Discord's global limit."""
    by_token = ("callback", "follow_up", "edit_answer", "delete_answer")
    return Counter({route: count for route, count in asked.items() if route not in by_token})


def _percentile_ms(seconds: list[float], percent: int) -> int:
    return _ms(sorted(seconds)[ceil(len(seconds) * percent / 100) - 1]) if seconds else 0


def _ms(seconds: float) -> int:
    return round(seconds * 1000)


def _say(news: str) -> None:
    print(news, file=sys.stderr, flush=True)


async def _trial(plan: argparse.Namespace, stored: int) -> Figures:
    with TemporaryDirectory(dir=plan.folder) as folder:
        async with StandIn() as discord:
            return await Trial(discord, Path(folder), plan).run(stored)


def _missed(figures: Figures) -> list[str]:
    too_low = [key for key, least in LEAST.items() if figures[key] < least]
    return too_low + [key for key, most in MOST.items() if figures.get(key, 0) > most]


async def measure(plan: argparse.Namespace) -> dict[str, object]:
    figures = await _trial(plan, plan.stored)
    larger = await _trial(plan, plan.against) if plan.against else None
    if larger:
        figures |= {name: round(larger[key] / figures[key], 2) for name, key in RATIOS.items()}
    missed = _missed(figures) + [f"against.{key}" for key in (_missed(larger) if larger else ())]
    return {**figures, **({"against": larger} if larger else {}), "missed": missed}


def _plan() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__.splitlines()[0], formatter_class=argparse.ArgumentDefaultsHelpFormatter
    )
    add = parser.add_argument
    add("--json", action="store_true")
    add("--stored", type=int, default=10_000, help="games in the database")
    add("--live", type=int, default=500, help="how many of them are being played")
    add("--servers", type=int, default=1_000, help="over which the games are spread")
    # Two more than the target, since a few moves are always under way as the time runs out.
    add("--rate", type=float, default=102, help="moves offered a second")
    add("--commands", type=float, default=0.3, help="the share of moves that are typed")
    add("--seconds", type=float, default=60, help="for which it is measured")
    add("--warm-up", type=float, default=10, help="seconds of play before that")
    add(
        "--maps", nargs="+", choices=builtin_ids(), default=["world"], help="played in equal shares"
    )
    add("--against", type=int, metavar="STORED", help="runs again with so many, and compares")
    add("--folder", type=Path, help="for the database: on a real disk, so that syncs count")
    plan = parser.parse_args()
    if min(plan.live, plan.servers, plan.rate, plan.seconds) <= 0:
        parser.error("--live, --servers, --rate and --seconds must be above 0")
    if plan.live > min(plan.stored, plan.against or plan.stored):
        parser.error("more games are live than stored")
    return plan


def main() -> int:
    plan = _plan()
    result = uvloop.run(measure(plan))
    lines = (f"{key}: {value}" for key, value in result.items())
    print(json.dumps(result) if plan.json else "\n".join(lines))
    return int(bool(result["missed"]))


if __name__ == "__main__":
    raise SystemExit(main())
