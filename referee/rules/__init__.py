"""Cards, contracts, house rules and melds."""
