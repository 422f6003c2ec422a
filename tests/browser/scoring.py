"""How a hand is scored by tapping. Tests in every browser leave the order of the screens to this module."""

# The buttons that end one player's count.
MADE = "Made it"
NOT_MADE = "Not made"


class Scoring:
    """The taps that score a hand, for a class that has `tap`, `go` and `choose`.

    An entry is a player's cards as text, such as "K 7 JK", or their total as a number.
    """

    def score(self, out, *counts):
        """Score and save a whole hand from the table screen.

        `out` is the name of whoever went out, or None. Each count is a pair: an entry, and whether that
        player made their contract. They come in the order in which the app asks for them.
        """
        self.begin_scoring(out)
        for entry, made in counts:
            self.count(entry, made)
        self.save_hand()

    def begin_scoring(self, out):
        """From the table screen, say who went out. None means that nobody did."""
        self.go(f"Out: {out}" if out else "Nobody out")

    def count(self, entry, made):
        """Enter the count of the player who is being asked for, and move on."""
        self.enter(entry)
        self.finish_count(made)

    def enter(self, entry):
        """Tap an entry into the keypad, without sending it."""
        if isinstance(entry, int):
            self.choose("Total")
            self.tap(*str(entry))
        else:
            self.choose("Cards")
            self.cards(entry)

    def cards(self, cards):
        """Tap these cards on any keypad."""
        for card in cards.split():
            self.tap("Joker" if card == "JK" else card)

    def finish_count(self, made):
        """Send what has been entered, and wait for the next screen."""
        self.go(MADE if made else NOT_MADE)

    def send_count(self, made):
        """Send what has been entered, without waiting for an answer."""
        self.tap(MADE if made else NOT_MADE)

    def save_hand(self):
        """Save a hand whose counts are all in, and wait for the next screen."""
        self.go("Save the hand")
