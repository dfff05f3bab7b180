"""Slash commands, controls, messages and their delivery. No rules, no SQL."""
