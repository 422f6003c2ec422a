"""Games and saved rule sets, kept in SQLite.

Start with games.py, which loads a game and acts on it. Below it, game_rows.py turns logs into rows and back,
bodies.py is the JSON inside the rows, tables.py reads and writes them, and database.py lends the connections.
"""
