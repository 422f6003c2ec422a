"""Reads what a page sent, and turns it into something that the game can act on."""
