"""A name from release 1.0. New code uses companion.server.laptop."""

from companion.server.laptop import Laptop as Services

__all__ = ["Services"]
