"""What can stop a build."""


class BuildFailed(Exception):
    """The message is for whoever ran the command."""
