"""Reads maps from their files: Domination's, Conquest's and our own.

`upload` is the entry point. It passes the files to a child process, which loads the parsers.
"""
