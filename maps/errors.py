"""The exception of the maps package."""


class MapError(Exception):
    """A map cannot be found, read or built. The message is fit to show to a person."""
