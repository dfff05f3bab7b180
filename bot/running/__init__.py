"""The bot as a process: start-up, shutdown, the log, health checks and `doctor`."""
