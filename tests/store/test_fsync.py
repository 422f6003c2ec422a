"""What has been acknowledged is on the disk."""

import os

from referee.store.safety import fsync
from referee.web import create_app
from tests.web.client import Client


def test_a_commit_is_synced_to_its_last_step(app):
    with app.extensions["referee"].games.store.reading() as db:
        modes = [db.execute(f"pragma {name}").fetchone()[0] for name in ("synchronous", "fullfsync")]
    assert modes == [3, 1]


def test_the_secret_a_backup_and_their_folders_are_synced(tmp_path, monkeypatch):
    synced, folder = [], tmp_path / "new"
    monkeypatch.setattr(fsync, "sync", lambda descriptor: synced.append(os.fstat(descriptor).st_ino))
    app = create_app(folder)
    assert synced == [path.stat().st_ino for path in (tmp_path, folder / "secret", folder)]
    Client(app).start("Ann", "Bob")
    app.extensions["referee"].games.store.close()
    assert synced[3:] == [folder.stat().st_ino, (folder / "backups").stat().st_ino]
