"""The one exception that callers need to know."""


class RefereeError(Exception):
    """Input that cannot be used. The message is one plain line that names the cause."""


OUT_OF_MEMORY = "There was not enough memory for that, so nothing was changed."
