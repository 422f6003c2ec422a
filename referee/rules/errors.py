"""Another path to `RefereeError`. The first release's manual showed it, so programs may import it."""

from referee.base.errors import RefereeError

__all__ = ["RefereeError"]
