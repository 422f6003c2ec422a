"""The words that rulings.toml may use. case.py, placeholders.py and walk.py give each its meaning."""

from enum import StrEnum


class Group(StrEnum):
    """The heading that a ruling is listed under."""

    DRAWING = "Drawing"
    DISCARDING = "Discarding"
    HAND = "The hand"
    MELDS = "Melds"
    DEAL = "The deal"
    SCORE = "The score"


class Effect(StrEnum):
    """What a ruling does to the game."""

    REDEAL = "redeal"
    REOPEN = "reopen"
    NOT_DOWN = "not-down"
    NOBODY_OUT = "nobody-out"
    HAND_SIZE = "hand-size"  # the player's banner says how far off their hand is
    ONE_FACE_UP = "one-face-up"
    SEVERAL_FACE_UP = "several-face-up"
    NONE_FACE_UP = "none-face-up"
    RECOUNT = "recount"  # the player's cards change, or must be added up again
    NOT_A_BUY = "not-a-buy"
    PLAYER_DEALS = "player-deals"
    NEXT_DEALS = "next-deals"
    SAVED_HAND = "saved-hand"  # it belongs to the last hand saved, and not to the one in play


class Fact(StrEnum):
    """A question that the game may be able to answer."""

    DOWN = "down"  # the player has gone down
    OUT = "out"  # the player went out
    SCORED = "scored"  # the hand in question has been scored
    ENDED = "ended"  # the hand in play has ended
    DEALT = "dealt"  # whether it is known how many cards the player received
    SIZE = "size"  # whether the player's hand is over, short or right
    NONE_LEFT = "none-left"  # the player can have no cards left
    BUYING = "buying"  # this hand has buying
    BOUGHT = "bought"  # the buy in question was recorded
    IN_GAME = "in-game"  # a game is open
    STAGE = "stage"  # whether the hand has ended, and if so whether this player ended it
    BEGUN = "begun"  # someone has drawn in this deal
    SAVED = "saved"  # the ruling is about the last hand saved
    REOPENABLE = "reopenable"  # that hand can still be reopened
    BANNER = "banner"  # how the player's hand was already wrong
    NEXT_OVER = "next-over"  # the next player has too many cards
    FACE_UP = "face-up"  # a card is still face up on the stock
    DISCARDED = "discarded"  # the player went out with a discard
    DISCARD_OPTIONAL = "discard-optional"  # the player may go out without one
    DEALER = "dealer"  # the player is the dealer
    CLAIM = "claim"  # who gets a discard that several want
    # These four are the settings of the same names.
    DISCARD_WHEN_DOWN = "discard-when-down"
    DISCARD_WILDS = "discard-wilds"
    SWAP_WILDS = "swap-wilds"
    EXTRA_MELDS = "extra-melds"


class Count(StrEnum):
    """A number of cards."""

    TABLED = "tabled"  # put into melds
    HOLDS = "holds"  # in the hand
    RECEIVED = "received"  # dealt, or gained by buying
    EXTRA = "extra"  # taken by mistake
    STANDING = "standing"  # of the error on the player's banner, still to be put right
    UNDISCARDED = "undiscarded"  # 1 for going out with no discard
    TURN = "turn"  # gained or lost in this turn, by leaving out the discard or the draw


class Pick(StrEnum):
    """A player to ask for."""

    PLAYER = "player"
    NEXT = "next"  # someone else
    DRAWER = "drawer"  # the next player, who may be the same one
    CLAIMANT = "claimant"  # one more who wants the discard


class Link(StrEnum):
    """A screen that a ruling offers."""

    SHEET = "sheet"
    REOPEN = "reopen"


class Placeholder(StrEnum):
    """What may stand in braces in a text. One with a capital is for the start of a sentence."""

    PLAYER = "player"
    NEXT = "next"
    DEALER = "dealer"
    CAPITAL_PLAYER = "Player"
    CAPITAL_NEXT = "Next"
    CAPITAL_DEALER = "Dealer"
    HOLDS = "holds"
    TABLED = "tabled"
    DUE_CARDS = "due_cards"  # "14 cards": what the hand and its melds should hold
    BANNER = "banner"  # "2 short"
    SAVED = "saved"  # the number of the last hand saved
    RIGHT_CARDS = "right_cards"  # what the hand alone should hold
    OFF_CARDS = "off_cards"  # how far off it is
    TURNS = "turns"  # "2 turns": how long it takes to put right
    MISSING_CARD = "missing_card"  # the charge for one
    PACK = "pack"
    WHO_IS_DOWN = "who_is_down"  # a sentence that names those marked as down, if any are
    # For a discard that several want.
    TAKER = "taker"  # who gets it
    BARRED = "barred"  # a sentence for each claimant who may not have it
    AHEAD = "ahead"  # a sentence that names those who could still claim it first, if any could
    # Words that only some rules need.
    NO_WILD = "no_wild"
    WILD_BACK = "wild_back"
    LAY_OFFS = "lay_offs"
    SWAPS = "swaps"
    BUT_LAST = "but_last"


IF_UNKNOWN = "no"  # the answer for a fact, when the game is in doubt and the node asks nothing
