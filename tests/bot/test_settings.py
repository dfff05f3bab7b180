import re
from pathlib import Path

import pytest

from bot import settings
from bot.settings import Settings, SettingsError, load_settings, variable_of

CLEAN = (
    "# Café\nDISCORD_TOKEN=abc.de-f.g_h\nMARCHLANDS_DATABASE=spiele/Zoë.db\nMARCHLANDS_SHARDS=2\n"
)
EXAMPLE = Path(__file__).parents[2] / ".env.example"


@pytest.fixture
def env_file(tmp_path, monkeypatch):
    monkeypatch.setattr(settings, "ENV_FILE", tmp_path / ".env")
    return settings.ENV_FILE


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.encode(),
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.encode("cp1252"),
        CLEAN.encode("utf-32"),
        # What PowerShell's >> leaves.
        CLEAN[:-20].encode() + (CLEAN[-20:] + "# " + "so " * 50).encode("utf-16-le"),
        CLEAN.replace("\n", "\r\n").encode(),
        CLEAN.replace("\n", "\r").encode(),
        CLEAN.replace("=", " = ").replace("\n", "  \n\n").encode(),
        CLEAN.replace("DISCORD_TOKEN=", "export discord_token=Bot ").encode(),
        CLEAN.replace("abc.de-f.g_h", "“abc.de-f.g_h”\u200b # mine").encode(),
        (CLEAN + "OTHER_PROGRAM=1").encode(),
    ],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(env_file, saved):
    env_file.write_bytes(saved)
    loaded = load_settings()
    assert loaded.require_token() == "abc.de-f.g_h"
    assert (loaded.database, loaded.shards) == (Path("spiele/Zoë.db"), 2)


def test_a_path_in_a_code_page_is_shown_as_it_was_read(env_file, caplog):
    env_file.write_bytes("DISCORD_TOKEN=hush\nMARCHLANDS_DATABASE=Москва.db".encode("cp1251"))
    path = load_settings().database
    [note] = caplog.messages
    assert "line 2: not UTF-8, so it was read as Windows-1252, which gives MARCHLANDS_" in note
    assert f"={path}. If that is wrong, save the file as UTF-8" in note


def test_a_code_page_in_comments_alone_needs_no_note(env_file, caplog):
    env_file.write_bytes("# Café\nMARCHLANDS_SHARDS=2".encode("cp1252"))
    assert (load_settings().shards, caplog.messages) == (2, [])


def test_a_file_that_is_half_utf_16_is_refused_with_the_cause(env_file):
    env_file.write_bytes(b"DISCORD_TOKEN=hush\n" + "MARCHLANDS_SHARDS=2\r\n".encode("utf-16-le"))
    with pytest.raises(SettingsError, match="not plain text in one encoding"):
        load_settings()


def test_a_path_that_the_locale_cannot_spell_is_refused(env_file, monkeypatch):
    env_file.write_text(CLEAN, encoding="utf-8")
    monkeypatch.setattr("os.fsencode", lambda path: str(path).encode("ascii"))
    with pytest.raises(SettingsError, match=r"MARCHLANDS_DATABASE is wrong: .* PYTHONUTF8=1"):
        load_settings()


def test_a_path_cut_inside_a_character_is_refused(env_file):
    env_file.write_bytes("MARCHLANDS_DATABASE=Москва".encode()[:-1])
    with pytest.raises(SettingsError, match="line 1: MARCHLANDS_DATABASE has a broken character"):
        load_settings()


def test_an_argument_beats_the_environment_which_beats_the_file(env_file, monkeypatch):
    env_file.write_text(CLEAN, encoding="utf-8")
    monkeypatch.setenv("MARCHLANDS_SHARDS", "3")
    monkeypatch.setenv("DISCORD_TOKEN", "from.the.environment")
    assert (Settings().shards, Settings(shards=4).shards) == (3, 4)
    assert Settings().require_token() == "from.the.environment"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("DISCORD_TOKEN=", "DISCORD_TOKEN is not set"),
        ("DISCORD_TOKEN=your-token-here", "DISCORD_TOKEN is not a token"),
        ("DISCORD_TOKEN=hush hush", "DISCORD_TOKEN is not a token"),
        ("\n\nhush.hush.hush", "line 3: write it as NAME=value"),
        ("DISCORD_TOKEN: hush", "line 1: write it as NAME=value"),
        ("MARCHLANDS_DATABSE=x.db", "is it MARCHLANDS_DATABASE?"),
        ("MARCHLANDS_SHARDS=0", "MARCHLANDS_SHARDS is wrong"),
        ("MARCHLANDS_LOG_LEVEL=loud", "MARCHLANDS_LOG_LEVEL is wrong"),
        ('MARCHLANDS_DATABASE="C:\\new\\games.db"', "without quotes"),
    ],
)
def test_a_fault_is_named_without_quoting_the_token(env_file, text, words):
    env_file.write_text(text)
    with pytest.raises(SettingsError, match=re.escape(words)) as refused:
        load_settings().require_token()
    assert "hush" not in str(refused.value)


def test_a_file_that_notepad_named_txt_is_pointed_out(env_file):
    env_file.with_name(".env.txt").write_text(CLEAN, encoding="utf-8")
    with pytest.raises(SettingsError, match="rename"):
        load_settings().require_token()


def test_the_example_shows_every_setting_with_its_default(env_file):
    defaults, text = Settings(), EXAMPLE.read_text(encoding="utf-8")
    named = re.findall(r"^#?(\w+)=", text, re.MULTILINE)
    assert sorted(named) == sorted(map(variable_of, Settings.model_fields))
    env_file.write_text(text.replace("#MARCHLANDS", "MARCHLANDS"))
    # The port is only an example: by default there is none.
    assert Settings().model_dump() == defaults.model_dump() | {"monitor_port": 9477}
