"""Between the game and the laws: facts one way, events the other."""

from referee.game import events as ev
from referee.game.deciding.stale import only_notes
from referee.game.draft import Draft
from referee.game.log import Log
from referee.game.state import Game, Player
from referee.laws.facts import Buying, Facts, PlayerFacts, Saved
from referee.laws.trees import Situation
from referee.laws.walk import Decision


def facts_in(log: Log) -> Facts:
    return facts_of(log.game, log.draft, just_saved(log))


def just_saved(log: Log) -> bool:
    """Has nothing changed the game since a hand was saved?"""
    changes = (entry.change for entry in reversed(log.in_force) if not only_notes(log, entry))
    return isinstance(next((one for one in changes if not _changes_nothing(one)), None), ev.Hand)


def _changes_nothing(change: object) -> bool:
    if not isinstance(change, ev.Ruling):
        return False
    return not (change.off or change.face_up or change.not_down or change.reopen or change.buys is not None)


def facts_of(game: Game, draft: Draft | None = None, reopenable: bool = False) -> Facts:
    rules, contract = game.rules, game.table_contract
    buys, cards = rules.buys_in(contract), 1 + rules.buy_cards_in(contract)
    return Facts(
        rules,
        players=tuple(_player_facts(game, player, draft) for player in game.seated),
        dealer=_player_facts(game, game.player(game.dealer), draft),
        buying=Buying(cards, buys if isinstance(buys, int) else None) if buys else None,
        saved=_saved(game, reopenable) if game.rows else None,
        face_up=game.face_up is not None,
        ended=draft is not None,
        out=draft.out if draft else None,
        over=game.over,
    )


def _player_facts(game: Game, player: Player, draft: Draft | None) -> PlayerFacts:
    count = draft.counts.get(player.id) if draft else None
    return PlayerFacts(
        player.id,
        player.name,
        player.down,
        dealt=game.rules.deal_in(game.table_contract),
        buys=player.buys,
        off=player.off,
        at_once=game.rules.at_once(game.contract(player)),
        missing=count.missing if count else None,
    )


def _saved(game: Game, reopenable: bool) -> Saved:
    latest = next(filter(_is_play, reversed(game.events)))
    return Saved(len(game.rows), game.rows[-1].out, isinstance(latest, ev.Hand), reopenable)


def _is_play(event: ev.Event) -> bool:
    if isinstance(event, ev.Ruling):
        return event.hand is None and not _changes_nothing(event)
    return isinstance(event, ev.Hand | ev.Redeal | ev.Down | ev.Buy)


def events_for(situation: Situation, decision: Decision, overruled: bool = False) -> list[ev.Event]:
    effects, events = decision.effects, [event_for(situation, decision, overruled)]
    if not overruled and effects.face_up == 0:
        events.append(ev.Fixed())
    if not overruled and effects.dealer is not None:
        events.append(ev.SetDealer(ev.PlayerId(effects.dealer)))
    return events


def event_for(situation: Situation, decision: Decision, overruled: bool = False) -> ev.Event:
    effects, clauses = decision.effects, tuple(clause.number for clause in decision.clauses)
    player, next_player = (
        None if id_ is None else ev.PlayerId(id_) for id_ in (decision.player, decision.next_player)
    )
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
        next_player=next_player if effects.face_up else None,
        not_down=effects.not_down,
        reopen=effects.reopen,
        keeps_count=player is not None and not effects.recount,
        buys=effects.buys,
        hand=effects.hand,
    )
