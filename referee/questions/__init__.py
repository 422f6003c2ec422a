"""Reads a question in a player's own words, finds its topic, and answers it.

Start at `asking`, which puts the rest together. `search` ranks the topics, and `mentions` picks out the
contracts, clauses, players and cards. The answers come from `rule_answers` for a topic, `card_questions` for
some cards, `particulars` for a clause, a player or a contract, and `own_rules` for what the table has added.
"""
