"""Which seats the phones at a table have taken.

Each phone's cookie is the only lasting record of its seat. This copy is kept in memory, and phones repeat
their seat whenever they poll the table screen, so it fills again after a restart.
"""

import threading

from flask import current_app


class TakenSeats:
    def __init__(self) -> None:
        self._players: dict[int, dict[str, int]] = {}  # by game, and then by phone
        self._lock = threading.Lock()

    def take(self, game_id: int, phone: str, player_id: int) -> None:
        with self._lock:
            self._players.setdefault(game_id, {})[phone] = player_id

    def give_up(self, game_id: int, phone: str) -> None:
        with self._lock:
            self._players.get(game_id, {}).pop(phone, None)

    def by_others(self, game_id: int, phone: str) -> set[int]:
        """Return the ids of the players whose seats any other phone has taken."""
        with self._lock:
            return {player for other, player in self._players.get(game_id, {}).items() if other != phone}


def taken_seats() -> TakenSeats:
    seats: TakenSeats = current_app.extensions.setdefault("seats", TakenSeats())
    return seats
