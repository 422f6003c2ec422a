"""Games and saved rule sets, kept in SQLite."""
