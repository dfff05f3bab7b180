"""Settings, from the environment or a `.env` file. `.env.example` explains each."""

import io
import logging
import os
import re
from difflib import get_close_matches
from pathlib import Path
from typing import Literal
from urllib.parse import urlsplit

from dotenv.parser import parse_stream
from pydantic import AliasChoices, Field, SecretStr, ValidationError, field_validator
from pydantic_settings import (
    BaseSettings,
    InitSettingsSource,
    PydanticBaseSettingsSource,
    SettingsConfigDict,
)

from bot.tables.model.limits import Limits
from maps.decoding import MARKED, NOT_TEXT, UNREADABLE, decode

ENV_FILE = Path(".env")
PREFIX = "MARCHLANDS_"
TOKEN_VARIABLE = "DISCORD_TOKEN"
SECRET_VARIABLES = (TOKEN_VARIABLE, "DISCORD_CLIENT_SECRET")
WHERE_TOKENS_ARE = (
    "copy the bot's token from Discord's developer portal (your application, Bot, Reset Token)"
)
LONGEST_WEB_URL = 400

_TOKEN = re.compile(r"[\w.-]+", re.ASCII)
_PLACEHOLDER = re.compile(r"(your|paste|put)[\w-]*|[\w-]*[_-]here|x+|\.+", re.IGNORECASE)
_QUOTES = "\"'“”‘’"
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\x1a\0")) | {ord("\xa0"): " "}
"""Invisible characters left by copying from a web page or by joining two files."""
_ENCODINGS = (*MARKED, "cp1252")
"""Only one code page, so that the database path never depends on the file's other lines. No UTF-16
without a byte order mark, since PowerShell's >> appends that to a file of any encoding."""

log = logging.getLogger(__name__)


class SettingsError(Exception):
    """A bad setting. The message is one line for the operator, and never holds the token."""


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix=PREFIX, env_ignore_empty=True, extra="ignore")

    discord_token: SecretStr | None = Field(None, validation_alias=AliasChoices("discord_token"))
    discord_client_secret: SecretStr | None = Field(
        None, validation_alias=AliasChoices("discord_client_secret")
    )
    database: Path = Path("marchlands.db")
    shards: int = Field(1, ge=1)
    log_level: Literal["debug", "info", "warning", "error"] = "info"
    monitor_port: int | None = Field(None, ge=1, le=65535)
    web_url: str | None = None
    web_host: str = "127.0.0.1"
    web_port: int = Field(8080, ge=1, le=65535)
    games_per_server: int = Field(Limits().games_per_server, ge=1)
    cpu_tables_per_server: int = Field(Limits().cpu_tables_per_server, ge=0)
    moves_per_minute: int = Field(Limits().moves_per_minute, ge=1)
    replays_per_minute: int = Field(Limits().replays_per_minute, ge=1)

    @property
    def limits(self) -> Limits:
        return Limits(
            self.games_per_server,
            self.cpu_tables_per_server,
            self.moves_per_minute,
            self.replays_per_minute,
        )

    @property
    def client_secret(self) -> str:
        """Empty if it is not set."""
        return self.discord_client_secret.get_secret_value() if self.discord_client_secret else ""

    def require_token(self) -> str:
        if self.discord_token is None:
            raise SettingsError(f"{TOKEN_VARIABLE} is not set: {_how_to_set_the_token()}")
        token = self.discord_token.get_secret_value()
        if not _TOKEN.fullmatch(token) or _PLACEHOLDER.fullmatch(token):
            raise SettingsError(f"{TOKEN_VARIABLE} is not a token: {WHERE_TOKENS_ARE}")
        return token

    @field_validator("discord_token", mode="before")
    @classmethod
    def _clean_token(cls, value: object) -> object:
        """Accepts a token pasted with the "Bot " prefix of the HTTP header."""
        if isinstance(value, str):
            return _unquoted(value).removeprefix("Bot ").strip() or None
        return value

    @field_validator("discord_client_secret", mode="before")
    @classmethod
    def _clean_secret(cls, value: object) -> object:
        return (_unquoted(value) or None) if isinstance(value, str) else value

    @field_validator("web_url", mode="before")
    @classmethod
    def _web_address(cls, value: object) -> object:
        """With a slash at its end, since the page's own addresses are relative."""
        if not isinstance(value, str) or not (value := _unquoted(value)):
            return value or None
        address = urlsplit(value)
        if address.scheme not in ("http", "https") or not address.hostname or address.port == 0:
            raise ValueError("write the whole address, as in https://board.example.org")
        if address.query or address.fragment or "@" in address.netloc or " " in value:
            raise ValueError("it may hold no ?, #, @ or space")
        if len(value) > LONGEST_WEB_URL:
            raise ValueError(f"it may have {LONGEST_WEB_URL} characters, to fit in a link button")
        return address.geturl().rstrip("/") + "/"

    @field_validator("database", mode="before")
    @classmethod
    def _full_path(cls, value: object) -> object:
        if isinstance(value, str):
            value = os.path.expandvars(_unquoted(value))
            if not value.isprintable():
                # Between double quotes, the \n of C:\new is a line break.
                raise ValueError("write the path without quotes, or with / for \\")
            try:
                os.fsencode(value)
            except UnicodeEncodeError:
                raise ValueError("this system's locale cannot spell it: set PYTHONUTF8=1") from None
        try:
            return Path(value).expanduser() if isinstance(value, str | Path) else value
        except RuntimeError:
            raise ValueError("there is no such home folder: write the path in full") from None

    @field_validator(
        "shards",
        "log_level",
        "monitor_port",
        "web_host",
        "web_port",
        "games_per_server",
        "cpu_tables_per_server",
        "moves_per_minute",
        "replays_per_minute",
        mode="before",
    )
    @classmethod
    def _any_case(cls, value: object) -> object:
        return _unquoted(value).lower() if isinstance(value, str) else value

    @classmethod
    def settings_customise_sources(
        cls,
        settings_cls: type[BaseSettings],
        init_settings: PydanticBaseSettingsSource,
        env_settings: PydanticBaseSettingsSource,
        dotenv_settings: PydanticBaseSettingsSource,
        file_secret_settings: PydanticBaseSettingsSource,
    ) -> tuple[PydanticBaseSettingsSource, ...]:
        return init_settings, env_settings, InitSettingsSource(settings_cls, _read_env_file())


def load_settings() -> Settings:
    try:
        return Settings()
    except ValidationError as error:
        fault = error.errors(include_input=False)[0]
        reason = fault["msg"].removeprefix("Value error, ").replace("Input should", "it should")
        raise SettingsError(f"{variable_of(str(fault['loc'][0]))} is wrong: {reason}") from None


def misspelt_variables() -> list[str]:
    """A warning for each unknown MARCHLANDS_ variable. Not fatal: other programs may use them."""
    known = list(map(variable_of, Settings.model_fields))
    return [
        f"{name} is no setting; is it {get_close_matches(name, known, n=1, cutoff=0)[0]}?"
        for name in sorted(map(str.upper, os.environ))
        if name.startswith(PREFIX) and not name.startswith(f"{PREFIX}TEST_") and name not in known
    ]


def variable_of(field: str) -> str:
    name = field.upper()
    return name if name in SECRET_VARIABLES else PREFIX + name


def _unquoted(value: str) -> str:
    """Strips quotes, which Docker's --env-file keeps and word processors curl."""
    return value.translate(_INVISIBLE).strip().strip(_QUOTES).strip()


def _how_to_set_the_token() -> str:
    if not ENV_FILE.is_file() and Path(f"{ENV_FILE}.txt").is_file():
        return f"rename {ENV_FILE}.txt to {ENV_FILE}"
    return f"{WHERE_TOKENS_ARE} and put {TOKEN_VARIABLE}=<it> in a file named {ENV_FILE}"


def _read_env_file() -> dict[str, str]:
    """Parses `.env`. pydantic's own reader fails on files saved by Notepad or PowerShell."""
    try:
        data = ENV_FILE.read_bytes()
    except (FileNotFoundError, IsADirectoryError):
        return {}
    except OSError as error:
        raise SettingsError(f"cannot read {ENV_FILE}: {error.strerror}") from None
    fields = {variable_of(field): field for field in Settings.model_fields}
    values = {}
    decoded = decode(data, _ENCODINGS)
    if decoded is NOT_TEXT:
        raise SettingsError(
            f"{ENV_FILE} is not plain text in one encoding, as happens after PowerShell's >>: "
            "write it again in a text editor and save it as UTF-8"
        )
    for entry in parse_stream(io.StringIO(decoded.text.translate(_INVISIBLE), newline=None)):
        text = entry.original.string
        line = entry.original.line + text.removesuffix(text.lstrip()).count("\n")
        name = (entry.key or "").upper()
        # The line itself is never quoted: it may hold the token.
        if entry.error or (name and entry.value is None):
            raise SettingsError(f"{ENV_FILE}, line {line}: write it as NAME=value")
        if name in fields and entry.value:
            values[fields[name]] = entry.value
            _check_characters(name, entry.value, line, decoded.guess)
        elif name not in fields and name.startswith(PREFIX):
            [nearest] = get_close_matches(name, fields, n=1, cutoff=0)
            raise SettingsError(f"{ENV_FILE}, line {line}: no such setting; is it {nearest}?")
    return values


def _check_characters(name: str, value: str, line: int, guess: str | None) -> None:
    where, advice = f"{ENV_FILE}, line {line}", "save the file as UTF-8"
    if UNREADABLE in value:
        raise SettingsError(f"{where}: {name} has a broken character: type it again and {advice}")
    if guess and name not in SECRET_VARIABLES and not value.isascii():
        note = "%s: not UTF-8, so it was read as %s, which gives %s=%s. If that is wrong, %s."
        log.warning(note, where, guess, name, value, advice)
