"""Reads a question in a player's own words, finds its topic, and answers it."""
