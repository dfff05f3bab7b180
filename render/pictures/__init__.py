"""The pictures that can be asked for."""
