"""For every test: nobody's own settings get in, and CI lets no test be skipped."""

import gc
import os
from pathlib import Path

import pytest

from bot import settings

NO_SKIPS = "MARCHLANDS_TEST_NO_SKIPS"
REFERENCES = Path(__file__).resolve().parents[2] / "shared"
REFERENCES_ABSENT = "the reference"
"""A skip with these words in its reason is allowed, but only where that folder is missing."""


def pytest_collection_finish():
    """Spares the garbage collector from walking every imported module, again and again."""
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.fixture(autouse=True)
def _no_personal_settings(monkeypatch):
    """Above all, no test may come by a real token."""
    for field in settings.Settings.model_fields:
        monkeypatch.delenv(settings.variable_of(field), raising=False)
    monkeypatch.setattr(settings, "ENV_FILE", Path(os.devnull))


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport():
    return _refuse_skip((yield))


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_make_collect_report():
    return _refuse_skip((yield))


def _refuse_skip(report):
    # pytest reports an expected failure as a skip too, though that test did run.
    if os.environ.get(NO_SKIPS) and report.skipped and not hasattr(report, "wasxfail"):
        *_, reason = report.longrepr
        if REFERENCES.is_dir() or REFERENCES_ABSENT not in reason:
            report.outcome = "failed"
            report.longrepr = f"{NO_SKIPS} allows no skip. {reason}"
    return report
