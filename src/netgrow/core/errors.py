"""The error for anything a user can put right."""


class InputError(ValueError):
    """Input that netgrow cannot use. The message names the cause and the remedy."""
