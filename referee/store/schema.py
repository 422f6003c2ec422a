"""The tables. A released migration is never edited: add another below it."""

from collections import Counter
from hashlib import sha256

from sqlite_utils import Database
from sqlite_utils.migrations import Migrations

from referee.store.version_2 import version_2

migrations = Migrations("referee")


@migrations()
def version_1(db: Database) -> None:
    db.executescript(
        """
        create table games (
            id integer primary key autoincrement,
            setup text not null,
            started text not null,
            played text not null,
            deleted integer not null default 0,
            origin text unique,                  -- the form or the record that made the game
            version integer not null default 0,  -- goes up with every event and draft
            is_over integer not null,            -- this and the summary can be rebuilt from the events
            summary text not null
        );
        create index games_by_state on games (deleted, is_over, played);
        create index games_by_time on games (deleted, played);
        create table events (
            game_id integer not null references games (id),
            seq integer not null,                -- the version that it made
            at text not null,
            token text,
            body text not null,
            primary key (game_id, seq)
        ) without rowid;
        create table drafts (
            game_id integer not null references games (id),
            deal integer not null,               -- the seq of the event that began the deal
            seat integer not null,               -- a player's id, or -1 for who went out
            seq integer not null,
            body text not null,
            primary key (game_id, deal, seat)
        ) without rowid;
        create table rule_sets (
            id integer primary key autoincrement,
            key text not null unique,
            name text not null,
            body text not null
        );
        """
    )


migrations()(version_2)


@migrations()
def version_3(db: Database) -> None:
    db.executescript(
        """
        alter table games add column lasting_id text;
        alter table games add column undone_elsewhere integer not null default 0;
        create unique index games_by_lasting_id on games (lasting_id);
        create index games_by_start on games (started);
        create table copies (at text primary key);  -- when everything was saved to a file
        """
    )
    # A game that was copied between two databases gets the same id in both.
    seen = Counter[str]()
    for game in list(db.table("games").rows_where(select="id, started, setup", order_by="id")):
        seen[key := game["started"] + game["setup"]] += 1
        db.table("games").update(
            game["id"], {"lasting_id": sha256(f"{key}{seen[key]}".encode()).hexdigest()[:20]}
        )


@migrations()
def version_4(db: Database) -> None:
    """Rules gain settings, cards a colour and hands their extras, which older versions must not meet."""
    db.executescript(
        """
        alter table games add column note text not null default '';
        update games set summary = '';
        alter table games add column entries integer;  -- how many rows it has in events
        alter table games add column checksum integer;
        alter table games add column summary_checksum integer;
        alter table events add column checksum integer;
        alter table rule_sets add column checksum integer;
        """
    )


@migrations()
def version_5(db: Database) -> None:
    """Rules gain more settings, which older versions must not meet.

    A saved set also gains the time at which it was last saved here. Older and imported sets have none.
    """
    db.execute("alter table rule_sets add column saved text")


@migrations()
def version_6(db: Database) -> None:
    """Games gain two events, a date and a past result. Summaries gain what the record book needs."""
    db.execute("update games set summary = ''")
