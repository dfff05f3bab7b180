"""Makes room for the sockets among the files that the process may have open."""

import logging
import sys
from contextlib import suppress

log = logging.getLogger(__name__)

SPARE_FILES = 256
"""For the database, the workers and Discord."""
FILES_A_PAGE = 4
"""Its socket, and the connections over which it was loaded."""


def sockets_that_fit(wanted: int) -> int:
    """Raises the soft limit, often 1,024 or 256, as far as is needed and allowed."""
    if sys.platform == "win32":
        return wanted
    import resource

    needed = SPARE_FILES + FILES_A_PAGE * wanted
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft == resource.RLIM_INFINITY or soft >= needed:
        return wanted
    allowed = needed if hard == resource.RLIM_INFINITY else min(needed, hard)
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))
        soft = allowed
    fitting = max(1, (soft - SPARE_FILES) // FILES_A_PAGE)
    if fitting < wanted:
        note = "only %d touch boards can be open at once: for %d, allow %d open files (ulimit -n)"
        log.warning(note, fitting, wanted, needed)
    return fitting
