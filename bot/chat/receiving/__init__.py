"""Receives interactions: checks their limits, routes them and gives each handler a context."""
