"""Sends answers, boards, pings and DMs, within Discord's rate limit and without duplicates.

A failed DM is retried in `dms`, and a failed channel message in `courier`.
"""
