"""The laws for irregularities, and the walk from a problem to its ruling."""
