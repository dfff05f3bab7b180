"""Prometheus metrics."""

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector

from bot.tables.storage import counts
from bot.tables.storage.database import Database

REGISTRY = CollectorRegistry()
ProcessCollector(registry=REGISTRY)

MOVES = Counter("marchlands_moves", "Requests by people that changed a game", registry=REGISTRY)
REFUSALS = Counter("marchlands_refusals", "Requests turned down", ["reason"], registry=REGISTRY)
ERRORS = Counter("marchlands_errors", "Lines logged as errors", registry=REGISTRY)
ANSWER_SECONDS = Histogram(
    "marchlands_answer_seconds",
    "From an interaction's arrival to its last message",
    buckets=(0.05, 0.1, 0.25, 0.5, 1, 2, 3, 10),
    registry=REGISTRY,
)
_GAUGES = {
    name: Gauge(f"marchlands_{name}", meaning, registry=REGISTRY)
    for name, meaning in (
        ("open_games", "Lobbies and games in progress"),
        ("games_set_aside", "Games that could not be read"),
        ("games_stuck", "Games whose due work keeps failing"),
        ("owed_messages", "Messages not yet delivered"),
        ("owed_lag_seconds", "How long the most overdue message has waited"),
    )
}


async def refresh(database: Database, now: float) -> None:
    for name, value in (await counts.read(database, now)).items():
        _GAUGES[name].set(value)


def moves_made() -> float:
    return REGISTRY.get_sample_value("marchlands_moves_total") or 0
