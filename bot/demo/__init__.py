"""The unchanged bot on a simulated Discord, played in a local browser page."""
