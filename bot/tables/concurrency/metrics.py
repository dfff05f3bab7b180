"""What the bot counts of its own work, for an operator's monitoring."""

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector

from bot.tables.storage.database import IS_OPEN, Database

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
_FROM_THE_DATABASE = {
    Gauge(f"marchlands_{name}", meaning, registry=REGISTRY): query
    for name, meaning, query in (
        (
            "open_games",
            "Lobbies and games in progress",
            f"SELECT count(*) FROM games WHERE {IS_OPEN}",
        ),
        (
            "games_set_aside",
            "Games that could not be read",
            "SELECT count(*) FROM games WHERE set_aside_from NOT NULL",
        ),
        (
            "games_stuck",
            "Games whose due work keeps failing",
            "SELECT count(*) FROM games WHERE stuck_at NOT NULL",
        ),
        ("owed_messages", "Messages not yet delivered", "SELECT count(*) FROM owed"),
        (
            "owed_lag_seconds",
            "How long the most overdue message has waited",
            "SELECT max(0, :now - coalesce(min(due_at), :now)) FROM owed",
        ),
    )
}


async def refresh(database: Database, now: float) -> None:
    for gauge, query in _FROM_THE_DATABASE.items():
        [(value,)] = await database.fetch(query, {"now": now})
        gauge.set(value)


def moves_made() -> float:
    return REGISTRY.get_sample_value("marchlands_moves_total") or 0
