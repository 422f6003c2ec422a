"""What the table may do next, and what each action adds to the log. `decide` is the way in."""
