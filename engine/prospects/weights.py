HIDDEN: tuple[tuple[float, ...], ...] = ()
OUTPUT = (4.0,)
