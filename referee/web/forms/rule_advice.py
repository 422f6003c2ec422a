"""What the house rules form says beside a control while it is being filled in, before anything is saved.

Each piece of advice has a place, which names the element that shows it.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from referee.base.english import plural
from referee.cards.card import Card
from referee.rules.files import DEFAULT, preset
from referee.rules.rule_set import PER_CONTRACT, SETTINGS, Rules, Section
from referee.rules.unplayable import flaws, why_out_of_reach

NEEDS_TOGETHER = "Hands can differ only if everyone moves on together."
FLUSH_NEEDS_SUITS = (
    f"A straight flush is a run in one suit. Tick “{SETTINGS['suited_runs'].label}”, "
    "or choose that under Options for this contract alone."
)
TIMES_NEEDS_OUT = "Only the player who went out can multiply them. Choose that above."


class Advice(NamedTuple):
    section: Section
    place: str
    message: str


def advice_on(rules: Rules) -> Iterator[Advice]:
    """The settings that need another, those that no table could play, and those that look like a slip."""
    if not rules.together:
        if rules.wilds_change:
            yield Advice(Section.WILDS, "together", NEEDS_TOGETHER)
        if any(isinstance(getattr(rules, key), tuple) for key in PER_CONTRACT):
            yield Advice(Section.DEAL, "together", NEEDS_TOGETHER)

    # What needs everyone together has been said, and would hide any other flaw.
    for flaw in flaws(replace(rules, progress="together")):
        if flaw.contract:
            yield Advice(Section.CONTRACTS, f"contract-{flaw.contract}", flaw.message)
        else:
            yield Advice(SETTINGS[flaw.key].section, flaw.key, flaw.message)

    for contract in rules.contracts:
        if reason := why_out_of_reach(contract, rules):
            yield Advice(Section.CONTRACTS, f"contract-{contract.number}", f"Nobody can make this: {reason}.")
    if warning := reach_warning(rules):
        yield Advice(Section.DEAL, "deal", warning)
    if _twos_cost_as_wilds(rules):
        yield Advice(Section.POINTS, "points", f"2s are never wild, but still cost {rules.points['2']}.")


def reach_warning(rules: Rules) -> str:
    """A warning of the contracts that the deal puts out of reach, if any. Such rules can still be saved."""
    missed = [contract for contract in rules.contracts if why_out_of_reach(contract, rules)]
    if not missed:
        return ""
    warning = f"Nobody can make contract {missed[0].number}: {why_out_of_reach(missed[0], rules)}."
    if len(missed) > 1:
        warning += f" The deal does not suit {plural(len(missed) - 1, 'other contract')} either."
    return warning


def _twos_cost_as_wilds(rules: Rules) -> bool:
    """Whether 2s have kept Dummy Rummy's value for a wild, in rules where they never are one."""
    cost = preset(DEFAULT).points["2"]
    if rules.points.get("2") != cost:
        return False
    two = Card("2")
    hands = [rules.for_contract(contract) for contract in rules.contracts]
    return not any(hand.is_wild(two) or hand.may_be_wild(two) for hand in hands)


def idle_settings(rules: Rules) -> dict[str, str]:
    """The settings that make no difference under these rules, each with when it does."""
    idle = {}
    if not rules.buying:
        idle["buys_per"] = idle["buy_cards"] = "Only where there is buying:"
    if not any(rules.for_contract(contract).suited_runs for contract in rules.contracts):
        idle["same_suit_runs"] = "Only where a run must be all one suit:"
    if rules.together:
        idle["last_contract"] = "Only where players move on at their own pace:"
    return idle
