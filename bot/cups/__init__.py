"""Cups: tournaments whose games are played at ordinary tables."""
