"""`marchlands doctor`'s checks of the touch board's address and of the Activity."""

import socket
from ipaddress import ip_address

import aiohttp
from yarl import URL

from bot.app import activity_fault
from bot.running.doctor import Finding, Verdict
from bot.running.startup import is_running
from bot.settings import Settings
from bot.web.server import cannot_listen

PATIENCE_SECONDS = 5
_LOOPBACK_OF = {"0.0.0.0": "127.0.0.1", "::": "::1"}


class _NoAnswer(Exception):
    pass


async def check_web(settings: Settings) -> list[Finding]:
    findings = []
    if settings.web_url:
        url = URL(settings.web_url)
        if url.scheme != "https" and not _is_loopback(url.host or ""):
            says = f"{url} is not HTTPS, so others on the network could read a link and use it"
            findings.append(Finding("touch board", Verdict.FAILED, says))
        found = await _reach(settings, url) if is_running(settings.database) else _listen(settings)
        findings.append(Finding("touch board", *found))
    if settings.client_secret:
        findings.append(Finding("activity", *_activity(settings)))
    return findings


def _is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _listen(settings: Settings) -> tuple[Verdict, str]:
    host, port = settings.web_host, settings.web_port
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        socket.create_server((host, port), family=family).close()
    except OSError as error:
        return Verdict.FAILED, cannot_listen(host, port, error)
    return Verdict.WARNING, f"port {port} is free; to try {settings.web_url}, start the bot first"


async def _reach(settings: Settings, url: URL) -> tuple[Verdict, str]:
    host, port = settings.web_host, settings.web_port
    try:
        own = await _process_at(
            URL.build(scheme="http", host=_LOOPBACK_OF.get(host, host), port=port)
        )
    except _NoAnswer as error:
        says = f"the running bot does not answer on {host} port {port} ({error}): restart it"
        return Verdict.FAILED, says
    try:
        if await _process_at(url) == own:
            return Verdict.OK, f"{url} reaches this bot"
        cause = "another Marchlands answers"
    except _NoAnswer as error:
        cause = str(error)
    return Verdict.FAILED, f"{url} does not reach this bot ({cause}): lead it to port {port}"


async def _process_at(url: URL) -> object:
    try:
        async with (
            aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(PATIENCE_SECONDS)) as http,
            http.get(url / "api/process", allow_redirects=False) as response,
        ):
            if response.status != 200:
                raise _NoAnswer(f"the answer is {response.status}")
            return (await response.json())["process"]
    except (aiohttp.ClientConnectionError, TimeoutError) as error:
        raise _NoAnswer(str(error) or "no answer") from None
    except (aiohttp.ClientError, ValueError, LookupError, TypeError):
        raise _NoAnswer("another program answers") from None


def _activity(settings: Settings) -> tuple[Verdict, str]:
    if fault := activity_fault(settings):
        return Verdict.FAILED, fault
    return Verdict.OK, "the SDK is there; the secret and the portal's settings are not checked"
