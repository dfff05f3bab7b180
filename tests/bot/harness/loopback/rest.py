"""The HTTP side. Routes and uploads are taken apart by hand, which costs a bot under load least."""

import asyncio
import re
from collections import Counter, deque

import orjson
from aiohttp import web

from tests.bot.harness.loopback import world as w
from tests.bot.harness.loopback.rates import Rates, too_many
from tests.bot.harness.loopback.world import APPLICATION, BOT, TOKEN, Channel, Refused

ACKNOWLEDGE_WITHIN = 3
TOKEN_LASTS = 15 * 60
NONCE_LASTS = 2 * 60
"""Discord says "a few minutes"."""
REQUESTS_KEPT = 2000
MESSAGE, THINKING, LATER, UPDATE = 4, 5, 6, 7

_ROUTES = [
    (re.compile(pattern), name)
    for name, pattern in {
        "callback": r"POST /interactions/(\d+)/[^/]+/callback",
        "follow_up": r"POST /webhooks/\d+/interaction-secret-(\d+)",
        "edit_answer": r"PATCH /webhooks/\d+/interaction-secret-(\d+)/messages/(@original|\d+)",
        "delete_answer": r"DELETE /webhooks/\d+/interaction-secret-(\d+)/messages/(@original|\d+)",
        "send": r"POST /channels/(\d+)/messages",
        "edit": r"PATCH /channels/(\d+)/messages/(\d+)",
        "delete": r"DELETE /channels/(\d+)/messages/(\d+)",
        "history": r"GET /channels/(\d+)/messages",
        "channel": r"GET /channels/(\d+)",
        "open_thread": r"POST /channels/(\d+)/threads",
        "edit_thread": r"PATCH /channels/(\d+)",
        "open_dm": r"POST /users/@me/channels",
        "me": r"GET /users/@me",
        "my_guilds": r"GET /users/@me/guilds",
        "application": r"GET (?:/oauth2)?/applications/@me",
        "sync_commands": r"PUT /applications/\d+/commands",
        "list_commands": r"GET /applications/\d+/commands",
        "gateway_bot": r"GET /gateway/bot",
    }.items()
]
_BY_TOKEN = {"callback", "follow_up", "edit_answer", "delete_answer"}


def _payload(request, raw):
    """The JSON of a request. In an upload, discord.py puts it first."""
    if not request.headers.get("Content-Type", "").startswith("multipart/"):
        return raw
    start = raw.index(b"\r\n\r\n") + 4
    return raw[start : raw.index(b"\r\n--", start)]


def _response(data, status=200, headers=None):
    if data is None:
        return web.Response(status=204, headers=headers)
    # discord.py reads no JSON whose content type names a charset.
    body = orjson.dumps(data)
    return web.Response(body=body, status=status, headers=headers, content_type="application/json")


class Rest:
    def __init__(self, world, gateway):
        self.rates = Rates(world.now)
        self.faults = []
        self.shards = 1
        """What /gateway/bot recommends."""
        self.commands = []
        self.counts = Counter()
        """Requests, by the route's name."""
        self.refusals = Counter()
        """By Discord's error code, or else by the status."""
        self.requests = deque(maxlen=REQUESTS_KEPT)
        """The latest: (time, the route's name, path)."""
        self.unheard = deque(maxlen=REQUESTS_KEPT)
        """The JSON of requests, for `StandIn.hears`."""
        self._world, self._gateway = world, gateway
        self._nonces = {}

    async def serve(self, request):
        try:
            payload = _payload(request, await request.read())
        except ConnectionError:
            return web.Response(status=400)
        line = f"{request.method} {request.path}"
        self.unheard.append(payload)
        fault = next((each for each in self.faults if each.strikes(line, payload)), None)
        if fault is None:
            return await self._answer(request, line, payload)
        answer = await self._answer(request, line, payload) if fault.carried_out else None
        if fault.then:
            fault.then()
        await asyncio.sleep(fault.delay)
        if fault.status == 429:
            refusal = too_many(fault.retry_after)
            refusal.body["code"] = fault.code
            return self._refuse(refusal)
        if fault.status:
            return self._refuse(Refused(fault.status, fault.code))
        return await self._answer(request, line, payload) if answer is None else answer

    def _refuse(self, refusal, headers=None):
        self.refusals[refusal.body["code"] or refusal.status] += 1
        return _response(refusal.body, refusal.status, refusal.headers or headers)

    async def _answer(self, request, line, payload):
        found = ((name, match) for route, name in _ROUTES if (match := route.fullmatch(line)))
        name, match = next(found, ("unknown", None))
        self.counts[name] += 1
        self.requests.append((self._world.now(), name, request.path))
        headers = None
        try:
            if match is None:
                raise Refused(404, 0)
            ids = [int(each) if each.isdigit() else None for each in match.groups()]
            if name not in _BY_TOKEN:
                if request.headers.get("Authorization") != f"Bot {TOKEN}":
                    raise Refused(401, 0)
                headers = self.rates.admit(request.method, ids[0] if ids else None)
            body = orjson.loads(payload) if payload else request.query
            answer = await getattr(self, f"_{name}")(body, *ids)
            is_unwanted = name == "callback" and "with_response" not in request.query
            return _response(None if is_unwanted else answer, headers=headers)
        except Refused as refusal:
            return self._refuse(refusal, headers)

    async def _callback(self, body, interaction_id):
        world, kind, data = self._world, body["type"], body.get("data") or {}
        asked = world.interactions.get(interaction_id)
        if asked and asked.acknowledged_at is not None:
            raise Refused(400, 40060)
        if asked is None or world.now() - asked.sent_at > ACKNOWLEDGE_WITHIN:
            raise Refused(404, 10062)
        if kind == UPDATE and asked.tapped.deleted:
            raise Refused(404, 10008)
        asked.acknowledged_at = world.now()
        if kind in (MESSAGE, THINKING):
            asked.original = world.post(asked.channel, data, answers=asked)
        elif kind in (LATER, UPDATE):
            asked.original = asked.tapped
        if kind == UPDATE:
            world.edit(asked.tapped, data, by=asked)
        asked.channel.note_change()
        answer = {"id": str(asked.id), "type": asked.kind}
        if asked.original:
            answer["response_message_id"] = str(asked.original.id)
        resource = {"message": asked.original.json()} if kind in (MESSAGE, UPDATE) else {}
        return {"interaction": answer, "resource": {"type": kind, **resource}}

    def _token_of(self, interaction_id):
        asked = self._world.interactions.get(interaction_id)
        if asked is None or asked.acknowledged_at is None:
            raise Refused(404, 10015)
        if self._world.now() - asked.sent_at > TOKEN_LASTS:
            raise Refused(401, 50027)
        if asked.channel.id not in self._world.channels:
            raise Refused(404, 10003)
        return asked

    def _answer_of(self, asked, message_id):
        message = asked.channel.messages.get(message_id) if message_id else asked.original
        if message is None or message.deleted:
            raise Refused(404, 10008)
        if message is not asked.original and message.answers is not asked:
            raise Refused(404, 10008)
        return message

    async def _follow_up(self, body, interaction_id):
        asked = self._token_of(interaction_id)
        return self._world.post(asked.channel, body, answers=asked).json()

    async def _edit_answer(self, body, interaction_id, message_id):
        asked = self._token_of(interaction_id)
        message = self._answer_of(asked, message_id)
        if asked.channel.archived:
            raise Refused(400, 50083)
        self._world.edit(message, body, by=asked)
        return message.json()

    async def _delete_answer(self, _, interaction_id, message_id):
        self._world.delete(self._answer_of(self._token_of(interaction_id), message_id))

    def _visible(self, channel_id):
        channel = self._world.channels.get(channel_id)
        if channel is None:
            raise Refused(404, 10003)
        if channel.guild and not channel.guild.available:
            raise Refused(503, 0)
        if channel.guild and not (channel.guild.has_bot and channel.permissions & w.VIEW):
            raise Refused(403, 50001)
        return channel

    def _changeable(self, channel_id, message_id):
        channel = self._visible(channel_id)
        if message_id not in channel.messages:
            raise Refused(404, 10008)
        if channel.archived:
            raise Refused(400, 50083)
        return channel.messages[message_id]

    async def _send(self, body, channel_id):
        world, channel = self._world, self._visible(channel_id)
        needed = w.SEND_IN_THREADS if channel.parent else w.SEND
        needed |= w.ATTACH if body.get("attachments") else 0
        if channel.recipient and channel.recipient.id in world.dms_closed:
            raise Refused(403, 50007)
        if channel.permissions & needed != needed:
            raise Refused(403, 50013)
        if channel.locked:
            raise Refused(403, 160005)
        channel.archived = False
        nonce = body.get("nonce") if body.get("enforce_nonce") else None
        message = self._nonces.get(nonce)
        if message is None or world.now() - message.sent_at > NONCE_LASTS:
            message = world.post(channel, body)
            if nonce:
                self._nonces[nonce] = message
        return message.json()

    async def _edit(self, body, channel_id, message_id):
        message = self._changeable(channel_id, message_id)
        if body.get("attachments") and not message.channel.permissions & w.ATTACH:
            raise Refused(403, 50013)
        self._world.edit(message, body)
        return message.json()

    async def _delete(self, _, channel_id, message_id):
        self._world.delete(self._changeable(channel_id, message_id))

    async def _history(self, query, channel_id):
        channel, most = self._visible(channel_id), int(query.get("limit", 50))
        if not channel.permissions & w.READ_HISTORY:
            return []
        after, before = int(query.get("after", 0)), int(query.get("before", 2**64))
        found = [each for each in channel.messages.values() if after < each.id < before]
        found = found[:most] if "after" in query else found[-most:]
        return [each.json() for each in reversed(found)]

    async def _channel(self, _, channel_id):
        return self._visible(channel_id).json()

    async def _open_thread(self, _, channel_id):
        parent = self._visible(channel_id)
        thread = Channel(self._world.new_id(), parent.guild, parent)
        self._world.channels[thread.id] = thread
        parent.guild.channels.append(thread)
        await self._gateway.dispatch(parent.guild, "THREAD_CREATE", thread.json())
        return thread.json()

    async def _edit_thread(self, body, channel_id):
        thread = self._visible(channel_id)
        thread.archived = body.get("archived", thread.archived)
        return thread.json()

    async def _open_dm(self, body):
        world, user_id = self._world, int(body["recipient_id"])
        if user_id not in world.inboxes:
            user = world.users.get(user_id) or w.User(user_id, "Somebody")
            inbox = Channel(world.new_id(), recipient=user)
            world.inboxes[user_id] = world.channels[inbox.id] = inbox
        return world.inboxes[user_id].json()

    async def _me(self, _):
        return BOT.json() | {"bot": True}

    async def _my_guilds(self, query):
        after, most = int(query.get("after", 0)), int(query.get("limit", 200))
        guilds = (each for each in self._world.guilds.values() if each.has_bot and each.id > after)
        return [
            {"id": str(each.id), "name": "Club", "permissions": str(w.INVITED_WITH), "features": []}
            for each in sorted(guilds, key=lambda each: each.id)[:most]
        ]

    async def _application(self, _):
        flags = {"bot_public": True, "bot_require_code_grant": False}
        texts = {"name": BOT.name, "description": "", "verify_key": ""}
        return {"id": str(APPLICATION), "icon": None, "owner": BOT.json(), **flags, **texts}

    async def _sync_commands(self, body):
        self.commands = [
            each | {"id": str(number), "application_id": str(APPLICATION)}
            for number, each in enumerate(body, start=1)
        ]
        return self.commands

    async def _list_commands(self, _):
        return self.commands

    async def _gateway_bot(self, _):
        starts = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
        return {"url": self._gateway.url, "shards": self.shards, "session_start_limit": starts}
