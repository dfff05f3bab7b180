"""What the stand-in holds: servers, channels, messages and interactions. Times are `World.now`."""

import asyncio
import re
import time
from dataclasses import dataclass, field

TOKEN = "stand.in.token"
APPLICATION = 100
DISCORD_EPOCH = 1420070400
INVITED_WITH = 309237763072
VIEW, SEND, ATTACH, READ_HISTORY, SEND_IN_THREADS = (1 << bit for bit in (10, 11, 15, 16, 38))
EPHEMERAL = 1 << 6
TEXT_CHANNEL, DM, THREAD = 0, 1, 11
COMMAND, TAP = 2, 3
LONG_AGO = "2020-01-01T00:00:00+00:00"

_MENTION = re.compile(r"<@(\d+)>")


class Refused(Exception):
    def __init__(self, status, code, headers=None, **more):
        self.status, self.headers = status, headers
        self.body = {"code": code, "message": f"refused with {code or status}", **more}


@dataclass(frozen=True)
class User:
    id: int
    name: str

    def json(self):
        return {"id": str(self.id), "username": self.name, "discriminator": "0", "avatar": None}

    def member(self):
        return {"user": self.json(), "roles": [], "joined_at": LONG_AGO, "flags": 0}


BOT = User(APPLICATION, "Marchlands")


@dataclass(eq=False)
class Guild:
    id: int
    channels: list = field(default_factory=list)
    available: bool = True
    has_bot: bool = True

    def json(self):
        if not self.available:
            return {"id": str(self.id), "unavailable": True}
        everyone = {"id": str(self.id), "name": "@everyone", "permissions": str(INVITED_WITH)}
        return {
            "id": str(self.id),
            "name": "Club",
            "owner_id": "1",
            "unavailable": False,
            "member_count": 1,
            "roles": [everyone | {"colors": {"primary_color": 0}}],
            "members": [BOT.member()],
            "channels": [each.json() for each in self.channels if not each.parent],
            "threads": [each.json() for each in self.channels if each.parent and not each.archived],
        }


@dataclass(eq=False)
class Channel:
    id: int
    guild: Guild | None = None
    parent: "Channel | None" = None
    recipient: User | None = None
    denied: int = 0
    """Permissions taken from the bot."""
    archived: bool = False
    locked: bool = False
    messages: dict = field(default_factory=dict)
    """Those that everyone can see now, by id, oldest first."""
    pings: list = field(default_factory=list)
    """Every notification ever: (user id, the message's words as it was sent)."""
    unshown: list = field(default_factory=list)
    """The interactions that still wait for a picture."""
    watchers: list = field(default_factory=list)
    """Each is called with every message that is sent or edited."""
    changed: asyncio.Event = field(default_factory=asyncio.Event)

    @property
    def permissions(self):
        return INVITED_WITH & ~(self.parent or self).denied

    async def until(self, condition, seconds=60):
        """Waits for `condition()` to be true, and returns it."""
        async with asyncio.timeout(seconds):
            while not (found := condition()):
                await self.changed.wait()
        return found

    def note_change(self):
        self.changed.set()
        self.changed = asyncio.Event()

    def json(self):
        if self.recipient:
            return {"id": str(self.id), "type": DM, "recipients": [self.recipient.json()]}
        common = {"id": str(self.id), "guild_id": str(self.guild.id), "name": "games"}
        if self.parent is None:
            overwrite = {"id": str(BOT.id), "type": 1, "allow": "0", "deny": str(self.denied)}
            return common | {
                "type": TEXT_CHANNEL,
                "position": 0,
                "permission_overwrites": [overwrite],
            }
        return common | {
            "type": THREAD,
            "parent_id": str(self.parent.id),
            "owner_id": str(BOT.id),
            "message_count": 0,
            "member_count": 1,
            "thread_metadata": {
                "archived": self.archived,
                "locked": self.locked,
                "auto_archive_duration": 10080,
                "archive_timestamp": LONG_AGO,
            },
        }


def walk(components):
    for each in components:
        yield each
        yield from walk(each.get("components", ()))


@dataclass(eq=False)
class Message:
    id: int
    channel: Channel
    sent_at: float
    author: User = BOT
    answers: "Interaction | None" = None
    content: str = ""
    components: list = field(default_factory=list)
    flags: int = 0
    files: list = field(default_factory=list)
    """Their names. The bytes are not kept."""
    deleted: bool = False

    @property
    def private(self):
        return bool(self.flags & EPHEMERAL)

    @property
    def text(self):
        texts = (each["content"] for each in walk(self.components) if "content" in each)
        return self.content or "\n".join(texts)

    @property
    def alt(self):
        pictures = (item for each in walk(self.components) for item in each.get("items", ()))
        return "\n".join(each.get("description") or "" for each in pictures)

    @property
    def words(self):
        """All that a screen reader would say."""
        return "\n".join(filter(None, [self.alt, self.text]))

    def json(self):
        attachments = [
            {"id": str(self.id), "filename": name, "size": 1, "url": "", "proxy_url": ""}
            for name in self.files
        ]
        data = {
            "id": str(self.id),
            "channel_id": str(self.channel.id),
            "type": 0,
            "author": self.author.json(),
            "content": self.content,
            "components": self.components,
            "attachments": attachments,
            "flags": self.flags,
        }
        if asked := self.answers:
            data["webhook_id"] = str(APPLICATION)
            data["interaction_metadata"] = {
                "id": str(asked.id),
                "type": asked.kind,
                "user": asked.user.json(),
                "authorizing_integration_owners": {},
            }
        return data


@dataclass(eq=False)
class Interaction:
    id: int
    kind: int
    channel: Channel
    user: User
    data: dict
    sent_at: float
    tapped: Message | None = None
    acknowledged_at: float | None = None
    pictured_at: float | None = None
    """When the first picture that everyone can see came to its channel."""
    original: Message | None = None
    """What `@original` means to its token."""
    said_in_private: list = field(default_factory=list)
    is_move: bool = False
    """Set by `Party`: it changes the game, which picking from a menu does not."""

    @property
    def token(self):
        return f"interaction-secret-{self.id}"

    def json(self):
        data = {
            "id": str(self.id),
            "application_id": str(APPLICATION),
            "type": self.kind,
            "token": self.token,
            "version": 1,
            "guild_id": str(self.channel.guild.id),
            "channel": self.channel.json(),
            "member": self.user.member() | {"permissions": "0"},
            "app_permissions": str(self.channel.permissions),
            "attachment_size_limit": 10 * 2**20,
            "data": self.data,
        }
        return data | {"message": self.tapped.json()} if self.tapped else data


class World:
    def __init__(self):
        self.shift = 0.0
        """Seconds by which this clock, and that of a bot started from now on, is ahead."""
        self.users, self.guilds, self.channels, self.interactions = {}, {}, {}, {}
        self.inboxes = {}
        """DM channels, by user id."""
        self.dms_closed = set()
        self._last_id = 0

    def now(self):
        return time.time() + self.shift

    def new_id(self):
        self._last_id = max(self._last_id + 1, int((self.now() - DISCORD_EPOCH) * 1000) << 22)
        return self._last_id

    def post(self, channel, body, *, author=BOT, answers=None):
        message = Message(self.new_id(), channel, self.now(), author, answers)
        message.flags = body.get("flags") or 0
        if not message.private:
            channel.messages[message.id] = message
        self.edit(message, body, by=answers)
        allowed = {int(each) for each in (body.get("allowed_mentions") or {}).get("users", ())}
        if allowed and not message.private:
            named = {int(each) for each in _MENTION.findall(message.text)}
            channel.pings += [(user_id, message.words) for user_id in allowed & named]
        return message

    def edit(self, message, body, *, by=None):
        if "content" in body:
            message.content = body["content"] or ""
        if "components" in body:
            message.components = body["components"]
        if "attachments" in body:
            message.files = [each["filename"] for each in body["attachments"]]
        channel = message.channel
        if not message.private:
            if body.get("attachments"):
                for interaction in channel.unshown:
                    interaction.pictured_at = self.now()
                channel.unshown.clear()
            for watcher in channel.watchers:
                watcher(message)
        elif by and message.text:
            by.said_in_private.append(message.text)
        channel.note_change()

    def delete(self, message):
        message.deleted = True
        message.channel.messages.pop(message.id, None)
        message.channel.note_change()
