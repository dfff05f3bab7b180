"""Sends answers, boards, pings and DMs, within Discord's limits and once each."""
