"""A card, and reading cards as people type them.

`card` has the card itself and its names. Typed text is read in two steps: `spellings` splits it into
pieces and knows what single words mean, and `parsing` reads those pieces as phrases.
"""
