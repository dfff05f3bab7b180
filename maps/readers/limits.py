"""Limits on uploaded maps. Each is well above what real maps need."""

MIB = 2**20

MOST_UPLOAD_BYTES = 10 * MIB
"""All the files of one upload together."""
MOST_UNPACKED_BYTES = 100 * MIB
"""A zip's files together. It leaves room for a bitmap of the most pixels, in full colour."""
MOST_TEXT_BYTES = 1 * MIB
MOST_FILES = 200
MOST_PIXELS = 25_000_000

LEAST_TERRITORIES = 2
MOST_TERRITORIES = 500
MOST_REGIONS = 200
MOST_BORDERS = 3000
"""Pairs of territories."""
MOST_BONUS = 999
LONGEST_NAME = 60
LONGEST_DESCRIPTION = 150
MOST_WARNINGS = 100

MOST_CPU_SECONDS = 20
MOST_SECONDS = 60
"""Wall-clock time, which on a busy machine is much longer than the CPU time."""
MOST_MEMORY_BYTES = 1024 * MIB
