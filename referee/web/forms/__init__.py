"""WTForms forms, each of which yields what the game needs."""
