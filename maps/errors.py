"""The one way in which anything about a map goes wrong."""


class MapError(Exception):
    """A map cannot be found, read or built. The message is fit to show to a person."""
