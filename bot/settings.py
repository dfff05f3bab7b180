"""Settings, from the environment or a `.env` file. `.env.example` explains each."""

import codecs
import io
from pathlib import Path
from typing import Literal

from dotenv import dotenv_values
from pydantic import AliasChoices, Field, SecretStr, ValidationError, field_validator
from pydantic_settings import (
    BaseSettings,
    InitSettingsSource,
    PydanticBaseSettingsSource,
    SettingsConfigDict,
)

ENV_FILE = Path(".env")
PREFIX = "MARCHLANDS_"
TOKEN_VARIABLE = "DISCORD_TOKEN"


class SettingsError(Exception):
    """One line for the operator. It never holds the token."""


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix=PREFIX, env_ignore_empty=True, extra="ignore")

    discord_token: SecretStr | None = Field(None, validation_alias=AliasChoices("discord_token"))
    database: Path = Path("marchlands.db")
    shards: int = Field(1, ge=1)
    log_level: Literal["debug", "info", "warning", "error"] = "info"

    @field_validator("discord_token", mode="before")
    @classmethod
    def _bare_token(cls, value: object) -> object:
        """As pasted: with stray spaces or quotes, or with the header's "Bot " in front."""
        if isinstance(value, str):
            return value.strip().strip("\"'“”‘’").removeprefix("Bot ").strip() or None
        return value

    @field_validator("database")
    @classmethod
    def _from_home(cls, path: Path) -> Path:
        return path.expanduser()

    @field_validator("log_level", mode="before")
    @classmethod
    def _any_case(cls, value: object) -> object:
        return value.strip().lower() if isinstance(value, str) else value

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
        field = str(fault["loc"][0]).upper()
        name = field if field == TOKEN_VARIABLE else PREFIX + field
        raise SettingsError(f"{name}: {fault['msg']}") from None


def _read_env_file() -> dict[str, str]:
    """Read here because the stock reader fails on what Notepad and PowerShell save."""
    try:
        data = ENV_FILE.read_bytes()
    except (FileNotFoundError, IsADirectoryError):
        return {}
    except OSError as error:
        raise SettingsError(f"cannot read {ENV_FILE}: {error.strerror}") from None
    values = dotenv_values(stream=io.StringIO(_decode(data), newline=None))
    return {
        name.upper().removeprefix(PREFIX).lower(): value
        for name, value in values.items()
        if value and (name.upper().startswith(PREFIX) or name.upper() == TOKEN_VARIABLE)
    }


def _decode(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", errors="replace")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return data.decode("cp1252", errors="replace")
