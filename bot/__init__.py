"""The application: command line, settings, tables and chat."""

import maps.moved_modules  # noqa: F401
