"""How much the referee takes in. These apply to input only: what was stored opens whatever they become."""

# One game
MIN_PLAYERS = 2
MAX_PLAYERS = 8
MAX_ARRIVALS = 24  # different players in the course of a game
MAX_HANDS = 500
MAX_EVENTS = 10_000
MAX_RULE_CHANGES = 50
MAX_EARLY_FINISHES = 50  # corrections that end a game sooner: each may cost another fold
MAX_POINTS = 99_999
MAX_CARDS = 200  # typed or tapped at one time

# One rule set
MAX_CONTRACTS = 50
MAX_MELDS = 6  # in one contract
MAX_EXTRAS = 12
MAX_NOTES = 30

# Lengths of text, in characters
MAX_NAME = 40
MAX_CONTRACT_TEXT = 60
MAX_NOTE_TITLE = 80
MAX_NOTE_TEXT = 400
MAX_CAPTION = 80
MAX_REASON = 300
MAX_CHARACTERS = 2000  # of typed cards, or of a sum

# Sizes of files and requests
MAX_RULES_BYTES = 256 * 1024  # the fullest rule set is about 90 kB
MAX_REQUEST_BYTES = 2 * 1024 * 1024
MAX_UPLOAD_BYTES = 100 * 1024 * 1024  # holds a game with the most hands, changes of rules and rulings
MAX_FILE_BYTES = 1024 * 1024 * 1024  # holds any game, even if every event is the longest correction
MAX_SHEET_BYTES = 5 * 1024 * 1024
MAX_UNPACKED_BYTES = 30 * 1024 * 1024  # of a workbook, which is a zip
MAX_SHEET_ROWS = 20_000  # in all the tabs of a workbook together
MAX_SHEET_COLUMNS = 100
MAX_DEPTH = 10  # of nesting in a record
