"""A stand-in on loopback for the three calls with which the Activity confirms a person."""

from aiohttp import web

CLIENT_SECRET = "the-client-secret"


class OAuthStandIn:
    def __init__(self):
        self.url = self.client_id = self.bot_token = None
        self.codes = {}
        """User ids, by a code that works once."""
        self.instances = {}
        """A channel id and its user ids, by instance."""
        self.failing = None
        """A status with which everything is answered."""
        self.calls = 0
        self._users = {}

    async def __aenter__(self):
        app = web.Application(middlewares=[self._count])
        app.router.add_post("/oauth2/token", self._token)
        app.router.add_get("/users/@me", self._me)
        app.router.add_get("/applications/{app}/activity-instances/{id}", self._instance)
        self._runner = web.AppRunner(app, shutdown_timeout=0.01, access_log=None)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.url = "http://{}:{}".format(*self._runner.addresses[0])
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()

    @web.middleware
    async def _count(self, request, handler):
        self.calls += 1
        return web.Response(status=self.failing) if self.failing else await handler(request)

    async def _token(self, request):
        form = await request.post()
        if (form["client_id"], form["client_secret"]) != (self.client_id, CLIENT_SECRET):
            return web.json_response({"error": "invalid_client"}, status=401)
        if form["grant_type"] != "authorization_code" or form["code"] not in self.codes:
            return web.json_response({"error": "invalid_grant"}, status=400)
        token = f"access-{form['code']}"
        self._users[f"Bearer {token}"] = self.codes.pop(form["code"])
        return web.json_response({"access_token": token, "scope": "identify"})

    async def _me(self, request):
        if (user_id := self._users.get(request.headers["Authorization"])) is None:
            raise web.HTTPUnauthorized
        return web.json_response({"id": str(user_id)})

    async def _instance(self, request):
        asked_by = (request.match_info["app"], request.headers["Authorization"])
        if asked_by != (self.client_id, f"Bot {self.bot_token}"):
            raise web.HTTPUnauthorized
        if request.match_info["id"] not in self.instances:
            raise web.HTTPNotFound
        channel_id, users = self.instances[request.match_info["id"]]
        location = {"kind": "gc", "channel_id": str(channel_id)}
        return web.json_response({"location": location, "users": list(map(str, users))})
