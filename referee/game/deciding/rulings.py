"""Joins the game to the laws: it gives a ruling the facts, and turns its decision into events."""

from referee.game import events as ev
from referee.game.deciding.stale import changes_only_notes
from referee.game.draft import Draft
from referee.game.log import Log
from referee.game.state import Game, Player
from referee.laws.facts import Buying, Facts, PlayerFacts, Saved
from referee.laws.trees import Situation
from referee.laws.walk import Decision


def facts_in(log: Log) -> Facts:
    return facts_of(log.game, log.draft, just_saved(log))


def just_saved(log: Log) -> bool:
    """Whether a hand has been saved, and nothing has changed the game since."""
    for entry in reversed(log.in_force):
        if not changes_only_notes(log, entry) and not _is_idle_ruling(entry.change):
            return isinstance(entry.change, ev.Hand)
    return False


def _is_idle_ruling(change: object) -> bool:
    """Whether this is a ruling that is only recorded, and does nothing to the game."""
    if not isinstance(change, ev.Ruling):
        return False
    return not (change.off or change.face_up or change.not_down or change.reopen or change.buys is not None)


def facts_of(game: Game, draft: Draft | None = None, reopenable: bool = False) -> Facts:
    return Facts(
        game.rules,
        players=tuple(_player_facts(game, player, draft) for player in game.seated),
        dealer=_player_facts(game, game.player(game.dealer), draft),
        buying=_buying(game),
        saved=_saved(game, reopenable) if game.rows else None,
        face_up=game.face_up is not None,
        ended=draft is not None,
        out=draft.out if draft else None,
        over=game.over,
    )


def _buying(game: Game) -> Buying | None:
    buys = game.rules.buys_in(game.table_contract)
    if not buys:
        return None
    cards = game.cards_a_buy
    limit = buys if isinstance(buys, int) else None
    return Buying(cards, limit)


def _player_facts(game: Game, player: Player, draft: Draft | None) -> PlayerFacts:
    count = draft.counts.get(player.id) if draft else None
    return PlayerFacts(
        player.id,
        player.name,
        player.down,
        dealt=game.rules.deal_in(game.table_contract),
        buys=player.buys,
        earlier_buys=player.earlier_buys if game.rules.buys_per == "game" else 0,
        can_buy=game.buys_left(player) != 0,
        off=player.off,
        at_once=game.rules.at_once(game.contract(player)),
        missing=count.missing if count else None,
    )


def _saved(game: Game, reopenable: bool) -> Saved:
    return Saved(len(game.rows), game.rows[-1].out, not _has_next_hand_begun(game), reopenable)


def _has_next_hand_begun(game: Game) -> bool:
    """Whether anything since the last saved hand shows that the cards have been dealt again."""
    for event in reversed(game.events):
        if isinstance(event, ev.Hand):
            break
        if isinstance(event, ev.Redeal | ev.Down | ev.Buy):
            return True
        if isinstance(event, ev.Ruling) and event.hand is None and not _is_idle_ruling(event):
            return True
    return False


def events_for(situation: Situation, decision: Decision, overruled: bool = False) -> list[ev.Event]:
    """The events that carry out a decision. One that is overruled is only recorded."""
    events = [event_for(situation, decision, overruled)]
    if overruled:
        return events
    if decision.effects.face_up == 0:
        events.append(ev.Fixed())
    if decision.effects.dealer is not None:
        events.append(ev.SetDealer(ev.PlayerId(decision.effects.dealer)))
    return events


def event_for(situation: Situation, decision: Decision, overruled: bool = False) -> ev.Event:
    """The event that records a decision: a new deal, or else a ruling."""
    effects = decision.effects
    clauses = tuple(clause.number for clause in decision.clauses)
    player = _player_id(decision.player)
    reason = f"{situation.title}. {decision.headline}"
    if overruled:
        return ev.Ruling(reason, clauses, player, overruled=True, hand=effects.hand)
    if effects.redeal:
        return ev.Redeal(situation.title, clauses)
    return ev.Ruling(
        reason,
        clauses,
        player,
        off=effects.off,
        face_up=effects.face_up or 0,
        next_player=_player_id(decision.next_player) if effects.face_up else None,
        not_down=effects.not_down,
        reopen=effects.reopen,
        keeps_count=player is not None and not effects.recount,
        buys=effects.buys,
        hand=effects.hand,
    )


def _player_id(id_: int | None) -> ev.PlayerId | None:
    return None if id_ is None else ev.PlayerId(id_)
