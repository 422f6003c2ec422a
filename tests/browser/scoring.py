"""How a hand is scored by tapping. Tests in every browser leave the hand screen's buttons to this module."""

WENT_DOWN = "Went down"
DID_NOT = "Didn’t"

# What the open row needs next: "yes" or "no" if it asks or has been filled in, and the name of the button.
_STATE = """(() => {
  const made = document.querySelector(".count.open .made");
  const next = document.querySelector("#next:not([hidden])");
  return [made.hidden ? "unasked" : made.querySelector(":checked")?.value ?? "asks", next?.textContent ?? ""];
})()"""
# The page leaves a row on a timer after its answer is tapped. A timer that is set later fires after that one.
_SET_TIMER = "(window.isTimerPending = true, setTimeout(() => (window.isTimerPending = false)))"
_ALL_SENT = "!window.isTimerPending && !document.querySelector('.count[data-left]')"


class Scoring:
    """The taps that score a hand, for a class that has `tap`, `go`, `choose`, `evaluate` and `wait_for`.

    An entry is a player's cards as text, such as "K 7 JK", or their total as a number.
    """

    def score(self, out, *counts):
        """Score and save a whole hand from the table screen.

        `out` is the name of whoever went out, or None. Each count is a pair: an entry, and whether that
        player went down. They come in seat order.
        """
        self.begin_scoring(out)
        for entry, made in counts:
            self.count(entry, made)
        self.save_hand()

    def begin_scoring(self, out):
        """From the table screen, say who went out. None means that nobody did."""
        self.go(f"Out: {out}" if out else "Nobody out")

    def count(self, entry, made):
        """Enter the count of the row that is open, and move on."""
        self.enter(entry)
        self.finish_count(made)

    def enter(self, entry):
        """Tap an entry into the keypad, without leaving its row."""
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
        """Move on from the open row with as few touches as will do, and wait for the referee's answer."""
        answer, button = self.evaluate(_STATE)
        if answer not in ("unasked", "yes" if made else "no"):
            self.send_count(made)
        elif button:
            self.tap(button)
        self.evaluate(_SET_TIMER)
        self.wait_for(_ALL_SENT)

    def send_count(self, made):
        """Say whether the player went down, which leaves their row. Do not wait for the referee."""
        self.tap(WENT_DOWN if made else DID_NOT)

    def save_hand(self):
        """Save a hand whose counts are all in, and wait for the next screen."""
        self.go("Save the hand")

    def wait_until_nothing_is_unsent(self):
        """Wait until the browser has let go of every count that it kept."""
        self.wait_for("!Object.keys(localStorage).some((key) => key.startsWith('unsent'))")
