"""The application: command line, settings, tables and chat."""
