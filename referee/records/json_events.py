"""A game's setup and its events as the JSON objects of a record, which calls players by name."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from referee.base.cleaning import caseless
from referee.base.english import did_you_mean, quoted
from referee.base.errors import RefereeError
from referee.game import events as ev
from referee.game.roster import Roster
from referee.game.verify import player_name, verify_names
from referee.records.fields import (
    InRecord,
    Json,
    keys_of,
    read_fields,
    read_rules,
    write_fields,
)
from referee.rules.files import DEFAULT
from referee.rules.settings import settings_of


def write_event(event: ev.Event, roster: Roster) -> Json:
    """An event's object. `roster` is the one from just before the event, and gives the players' names."""
    data = {"type": event.tag, **write_fields(event, lambda id_: roster.player(id_).name)}
    if isinstance(event, ev.Adjust) and _reads_as_cut(event, roster):
        data["cut"] = event.cut
    return data


def read_event(value: object, roster: Roster) -> ev.Event:
    """Read an event, and check the form of its values. `roster` is the one from just before the event."""
    data = keys_of(value, "An event")
    tag = caseless(str(data.pop("type", "")))
    if tag not in ev.TYPES:
        raise RefereeError(f"There is no event type {quoted(tag)}.{did_you_mean(tag, ev.TYPES)}")
    find = _player_finder({player.name: player.id for player in roster.players})
    event: ev.Event = read_fields(ev.TYPES[tag], data, InRecord(find, roster.rules.together))
    if isinstance(event, ev.Hand | ev.Correct):
        return _without_empty_result(event)
    if isinstance(event, ev.Adjust) and data.get("cut") is None:
        return replace(event, cut=_reads_as_cut(event, roster))
    return event


def _reads_as_cut(event: ev.Adjust, roster: Roster) -> bool:
    """Whether an adjustment with no `cut` key is a cut bonus. The first release had no such key."""
    return event.reason == "exact cut" and event.points != 0 and event.points == roster.rules.cut_bonus


def _without_empty_result(hand: ev.Hand | ev.Correct) -> ev.Hand | ev.Correct:
    """A record may give the player who went out a result, provided that it says no more than that."""
    if hand.out is None or hand.out not in hand.results:
        return hand
    result = hand.results[hand.out]
    if not result.made or result.points or result.cards or result.missing:
        return hand
    return replace(hand, results={id_: other for id_, other in hand.results.items() if id_ != hand.out})


def write_setup(setup: ev.Setup) -> Json:
    data: Json = {
        "rules": settings_of(setup.rules),
        "players": list(setup.players),
        "dealer": setup.players[setup.dealer],
    }
    starts = zip(setup.players, setup.starts, strict=True)
    from_paper = {name: vars(start) for name, start in starts if start != ev.Start()}
    if from_paper:
        data["start"] = from_paper
    return data


def read_setup(data: Json) -> ev.Setup:
    if not isinstance(data.get("players"), list):
        raise RefereeError("A record needs “players”, a list of names.")
    names = tuple(player_name(name) for name in data["players"])
    verify_names(names)
    find = _player_finder({name: ev.PlayerId(id_) for id_, name in enumerate(names)})

    from_paper = data.get("start") or {}
    if not isinstance(from_paper, dict):
        raise RefereeError("start must be an object with an entry for each player.")
    starts = [ev.Start()] * len(names)
    for name, start in from_paper.items():
        starts[find(name)] = read_fields(ev.Start, keys_of(start, "A start"), InRecord(find))

    dealer = find(data.get("dealer") or names[0])
    return ev.Setup(read_rules(data.get("rules") or DEFAULT), names, dealer, tuple(starts))


def _player_finder(ids: Mapping[str, ev.PlayerId]) -> Callable[[object], ev.PlayerId]:
    """A function that gives the id for a name in a record, in any letter case, or refuses the name."""

    def find(name: object) -> ev.PlayerId:
        if isinstance(name, str) and name in ids:
            return ids[name]
        key = caseless(player_name(name))
        for known, id_ in ids.items():
            if caseless(known) == key:
                return id_
        raise RefereeError(f"There is no player {quoted(name)}.{did_you_mean(str(name), ids)}")

    return find
