"""Reads names, times, counts and whole turns as people type them."""
