"""Judge melds: check them as laid, find them in a hand, and add cards to those on the table.

There are three ways in, and each answers with a `Verdict`:

- `checker.check_melds` judges cards that the player has grouped, and `check_extra_melds` those that
  come after the contract.
- `finder.find_melds` looks for the contract among loose cards.
- `layoffs.lay_off` adds cards to a meld on the table. It gets from `placing` where they could lie, and
  `room` puts into words what the meld can take.

All three build on `readings`, which works out what a group of cards could stand for, and on `faults`, which
says why it is no meld. A *natural* is a card that is not wild, and a *part* is one meld of a contract.

Players enter suits only where they matter, so a suit may be unknown. The referee never guesses one: if the
answer depends on it, the verdict is a question. `suits` and `colourings` reason about such cards, and
`tapped` removes suits that the keypad added and the player did not mean.
"""
