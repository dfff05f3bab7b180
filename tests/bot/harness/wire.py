"""Sits between the bot and simcord, and checks every request on its way."""

import re
from dataclasses import dataclass

from simcord.backend.errors import BackendError

from tests.bot.harness import limits, spec

EPHEMERAL, SUPPRESS_NOTIFICATIONS = 1 << 6, 1 << 12
PRIVATE_THREAD = 12


@dataclass
class Request:
    method: str
    path: str
    body: object
    answer: object
    files: list

    @property
    def message(self):
        return self.body.get("data", self.body) if isinstance(self.body, dict) else {}

    @property
    def texts(self):
        """Whatever Discord would read as markdown."""
        holders = [self.message, *limits.walk(self.message.get("components", ()))]
        return [each["content"] for each in holders if each.get("content")]

    @property
    def creates_message(self):
        return self.method == "POST" and (
            self.body.get("type") == 4
            or self.path.startswith("/webhooks/")
            or self.path.endswith("/messages")
        )

    @property
    def silent(self):
        return bool(self.message.get("flags", 0) & SUPPRESS_NOTIFICATIONS)

    @property
    def pinged(self):
        """Whom Discord would notify: only a new message notifies."""
        allowed = self.message.get("allowed_mentions", {}).get("users", ())
        named = [int(user) for user in allowed if f"<@{user}>" in str(self.message)]
        return named if self.creates_message else []


class Wire:
    def __init__(self, dispatch):
        self._dispatch = dispatch
        self._by_nonce = {}
        self.requests = []
        self.faults = []
        self.before = None
        """Called with method and path ahead of each request."""
        self.lose_next_answer = False
        """The next message sent reaches Discord, but the bot is told that it failed."""
        self.refusing_posts = None
        """An error for each new message that all can see, unless it is a first answer."""
        self.refusing_uploads = None
        """An error for each request with a file."""
        self.refused = 0

    def forget_nonces(self):
        """As Discord does after a few minutes."""
        self._by_nonce.clear()

    def __call__(self, backend, method, path, **request):
        body = request.get("json")
        files = [file.fp.getvalue() for file in request.get("files") or ()]
        sizes = list(map(len, files))
        found = spec.faults(method, path, body) + limits.faults(body, sizes)
        self.faults += [f"{method} {path}: {fault}" for fault in found]
        if self.before:
            self.before(method, path)
        _refuse_as_discord_would(backend, method, path, sizes)
        is_post = _is_public_post(method, path, body)
        if error := (is_post and self.refusing_posts) or (files and self.refusing_uploads):
            self.refused += 1
            raise error

        nonce = body.get("nonce") if isinstance(body, dict) and body.get("enforce_nonce") else None
        if nonce in self._by_nonce:
            return self._by_nonce[nonce]
        answer = self._dispatch(backend, method, path, **request)
        self.requests.append(Request(method, path, body, answer, files))
        if nonce:
            self._by_nonce[nonce] = answer
        if is_post and self.lose_next_answer:
            self.lose_next_answer = False
            raise BackendError(503, 0, "the answer was lost")
        return answer


def _is_public_post(method, path, body):
    creates = re.fullmatch(r"POST /(channels/\d+/messages|webhooks/\d+/[^/]+)", f"{method} {path}")
    return creates and not (body.get("flags") or 0) & EPHEMERAL


def _refuse_as_discord_would(backend, method, path, sizes):
    match = re.match(r"/channels/(\d+)", path)
    channel = match and backend.channels.get(int(match[1]))
    if not channel or channel.guild_id is None:
        return
    if channel.type == PRIVATE_THREAD and backend.bot_user.id not in channel.thread_members:
        raise BackendError(403, 50001, "Missing Access")
    if method == "PATCH" and channel.is_thread and channel.thread_metadata.archived:
        raise BackendError(400, 50083, "Thread is archived")
    if sizes:
        backend.require_permissions(
            channel.guild_id, backend.bot_user.id, channel.id, "attach_files"
        )
