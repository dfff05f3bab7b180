"""Work that runs beside requests: locks, the scheduler, worker processes and uptime."""
