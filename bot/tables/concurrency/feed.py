"""Tells subscribers which game has changed, once the change is on disk."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager

log = logging.getLogger(__name__)

Subscriber = Callable[[int], object]
"""Gets a game's id. It must return at once, so it only notes what is to be done."""


class ChangeFeed:
    def __init__(self) -> None:
        self._subscribers: list[Subscriber] = []

    @contextmanager
    def subscribed(self, subscriber: Subscriber) -> Iterator[None]:
        self._subscribers.append(subscriber)
        try:
            yield
        finally:
            self._subscribers.remove(subscriber)

    def publish(self, game_id: int) -> None:
        for subscriber in list(self._subscribers):
            try:
                subscriber(game_id)
            except Exception:
                # The move is stored, so it must not look as if it had failed.
                log.exception("game %d: a subscriber to its changes failed", game_id)
