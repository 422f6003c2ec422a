"""How often the first match is the right one, for sets of model-written, model-labelled questions.

A question about the rules, some cards or the game is settled if the first sentence matches all of the case's
patterns. Those of the game's kind are asked in the game of answers-game.json.
"""

import re
from collections import defaultdict
from functools import cache

from referee import load_rules
from referee.questions.asking import matches
from tests.helpers import ROOT, cases, read_record

GAME = read_record((ROOT / "tests" / "cases" / "answers-game.json").read_bytes()).game
rules_called = cache(load_rules)


def matches_for(case):
    if case.get("kind") == "game":
        return matches(case["ask"], GAME.rules, GAME)
    return matches(case["ask"], rules_called(case.get("rules", "dummy")), None)


def by_answer(name):
    """Whether each question of a set went rightly, under "settled", "ruling first" or "nothing"."""
    results = defaultdict(list)
    for case in cases(name):
        found = matches_for(case)
        if case["kind"] == "none":
            results["nothing"].append(not found)
        elif case["kind"] in ("slip", "new"):
            results["ruling first"].append(bool(found) and found[0].topic in case["topics"])
        else:
            answer = found[0].answer if found else ""
            results["settled"].append(all(re.search(one, answer, re.IGNORECASE) for one in case["says"]))
    return results


def by_topic(name):
    """The same for a set that has only topics, under "topic first", "topic in three" or "nothing"."""
    results = defaultdict(list)
    for case in cases(name):
        found = [match.topic in case["topics"] for match in matches_for(case)]
        if case["topics"]:
            results["topic first"].append(any(found[:1]))
            results["topic in three"].append(any(found))
        else:
            results["nothing"].append(not found)
    return results
