"""The two ways to get a session's token: a link's secret, and Discord's word in the Activity."""

from collections.abc import Awaitable, Callable

from aiohttp import web
from pydantic import BaseModel, ValidationError

from bot.tables.storage.database import NotSaved
from bot.tables.tables import Tables
from bot.web.activity import Activity, Claim
from bot.web.attempts import (
    EXCHANGES_A_MINUTE,
    REFUSED_A_MINUTE,
    SESSIONS_A_MINUTE,
    Attempts,
    NotSignedIn,
    address_of,
)
from bot.words import languages
from bot.words import web as words

Session = dict[str, str | int | None]
_PRIVATE = {"Cache-Control": "no-store"}


class _Link(BaseModel):
    link: str


class SigningIn:
    def __init__(self, tables: Tables, activity: Activity | None) -> None:
        self._tables, self._activity = tables, activity
        self._refused = Attempts(tables.now, REFUSED_A_MINUTE)
        self._sessions = Attempts(tables.now, SESSIONS_A_MINUTE)
        self._exchanges = Attempts(tables.now, EXCHANGES_A_MINUTE)

    async def by_link(self, request: web.Request) -> web.Response:
        return await self._attempt(request, self._redeem_link)

    async def by_activity(self, request: web.Request) -> web.Response:
        return await self._attempt(request, self._exchange_code)

    async def describe_activity(self, _: web.Request) -> web.Response:
        if self._activity is None:
            return _text(404, words.NO_ACTIVITY)
        described = {"client_id": self._activity.client_id, "failure": words.NOT_CONFIRMED}
        return web.json_response(described, headers=_PRIVATE)

    async def _attempt(
        self, request: web.Request, sign_in: Callable[[bytes], Awaitable[Session]]
    ) -> web.Response:
        address = address_of(request)
        try:
            # Counted beforehand, so that many at once do not all get through.
            self._refused.count(address)
            session = await sign_in(await request.read())
        except ValidationError:
            raise web.HTTPBadRequest from None
        except NotSignedIn as refusal:
            return _text(refusal.status, refusal.text)
        except NotSaved:
            return _text(503, words.SESSION_NOT_SAVED)
        self._refused.uncount(address)
        return web.json_response(session, headers=_PRIVATE)

    async def _redeem_link(self, body: bytes) -> Session:
        link = await self._tables.web_keys.find(_Link.model_validate_json(body).link, is_link=True)
        if link is None:
            raise NotSignedIn(403, words.LINK_EXPIRED)
        return await self._new_session(link.user_id, link.game_id)

    async def _exchange_code(self, body: bytes) -> Session:
        if self._activity is None:
            raise NotSignedIn(404, words.NO_ACTIVITY)
        claim = Claim.model_validate_json(body)
        self._exchanges.count()
        visitor = await self._activity.confirm(claim)
        if visitor.locale:
            people = self._tables.preferences.languages
            await people.meet(visitor.user_id, languages.for_locale(visitor.locale))
            await people.store(visitor.user_id)
        game = await self._tables.view_in(visitor.channel_id)
        session = await self._new_session(visitor.user_id, game.id if game else None)
        return session | {"access_token": visitor.access_token}

    async def _new_session(self, user_id: int, game_id: int | None) -> Session:
        self._sessions.count(user_id)
        token = await self._tables.web_keys.issue(user_id, game_id, is_link=False)
        return {"token": token, "game": game_id}


def _text(status: int, text: str) -> web.Response:
    return web.json_response({"text": text}, status=status, headers=_PRIVATE)
