"""Reads maps from their files: Domination's, Conquest's and our own.

`upload` is the way in. It hands the files to a child process, and only that loads the rest.
"""
