"""Fill in the placeholders in a question or a ruling, such as the name in "{Player} is not out"."""

import re
from typing import assert_never

from referee.base.english import capital, listing, plural
from referee.laws.case import Case
from referee.laws.claims import Claims
from referee.laws.terms import Count, Placeholder

_USUAL_TABLE = 4  # players, for the size of the pack when no game is open


def fill_in(text: str, case: Case) -> str:
    return re.sub(r"{(\w+)}", lambda found: _words_for(Placeholder(found[1]), case), text)


def _words_for(placeholder: Placeholder, case: Case) -> str:
    facts = case.facts
    rules = facts.rules
    match placeholder:
        case Placeholder.PLAYER:
            return case.player.name if case.player else "the player"
        case Placeholder.NEXT:
            return case.next.name if case.next else "the next player"
        case Placeholder.DEALER:
            return facts.dealer.name if facts.dealer else "the dealer"
        case Placeholder.CAPITAL_PLAYER | Placeholder.CAPITAL_NEXT | Placeholder.CAPITAL_DEALER:
            who = _words_for(Placeholder(placeholder.lower()), case)
            return who if facts.players else capital(who)  # a real name stays as it was typed
        case Placeholder.HOLDS:
            return str(case.counts.get(Count.HOLDS))
        case Placeholder.TABLED:
            return str(case.counts.get(Count.TABLED))
        case Placeholder.DUE_CARDS:
            return plural(case.due, "card")
        case Placeholder.RIGHT_CARDS:
            return plural(case.right_size, "card")
        case Placeholder.OFF_CARDS:
            return plural(abs(case.off), "card")
        case Placeholder.BANNER:
            way = "short" if case.banner < 0 else "over"
            return f"{abs(case.banner)} {way}"
        case Placeholder.TURNS:
            turns = abs(case.off)
            return "turn" if turns == 1 else f"{turns} turns"
        case Placeholder.SAVED:
            return str(facts.saved.number) if facts.saved else ""
        case Placeholder.MISSING_CARD:
            return str(rules.missing_card)
        case Placeholder.PACK:
            return str(rules.pack(len(facts.players) or _USUAL_TABLE))
        case Placeholder.WHO_IS_DOWN:
            down = [one.name for one in facts.players if one.down]
            if not down:
                return ""
            return f" {listing(down)} {'is' if len(down) == 1 else 'are'} marked as down."
        case Placeholder.TAKER:
            return case.claims.taker.name if case.claims and case.claims.taker else ""
        case Placeholder.BARRED:
            return _barred(case.claims) if case.claims else ""
        case Placeholder.AHEAD:
            return _ahead(case.claims) if case.claims else ""
        case Placeholder.NO_WILD:
            if rules.discard_wilds:
                return ""
            return " Discard no wild, unless you hold only wilds that will not play."
        case Placeholder.WILD_BACK:
            if rules.discard_wilds:
                return ""
            return " If only one is a wild, take that one: wilds are not discarded."
        case Placeholder.LAY_OFFS:
            return "extra melds and lay-offs" if rules.extra_melds else "lay-offs"
        case Placeholder.SWAPS:
            if rules.swap_wilds == "slide":
                return "even one that made a wild slide"
            return "but not a card swapped for a wild"
        case Placeholder.BUT_LAST:
            if rules.must_go_out:
                return ", unless it is the last, which needs going out"
            return ""
        case _:
            assert_never(placeholder)


def _barred(claims: Claims) -> str:
    return "".join(f" {one.name} {claims.bar(one)}." for one in claims.claimants if claims.bar(one))


def _ahead(claims: Claims) -> str:
    names = [one.name for one in claims.ahead]
    if not names:
        return ""
    if len(names) == 1:
        return f" {names[0]} has an earlier call, and must pass first."
    return f" {listing(names)} have earlier calls, in that order, and must pass first."
