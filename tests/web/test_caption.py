from tests.web.client import fields_in, fields_on, words

NOTE = "/games/1/note"


def log_of(client):
    return client.app.extensions["referee"].games.load(1)


def test_a_note_is_written_changed_and_removed_without_moving_the_game_in_time(table):
    played = log_of(table).played
    assert "The note is saved" in words(table.post(NOTE, note="  Christmas at\nRose’s "))
    assert fields_on(table, NOTE)["note"] == ["Christmas at Rose’s"]
    assert "note became “Christmas at Rose’s”" in table.read("/games/1/log")
    assert "The note is removed" in words(table.post(NOTE, note=""))
    assert (log_of(table).caption, log_of(table).played) == ("", played)


def test_undo_leaves_the_note_alone(table):
    table.post("/games/1/out", out=0)
    table.post(NOTE, note="Boxing Day")
    table.post("/games/1/undo")
    assert (log_of(table).caption, log_of(table).draft) == ("Boxing Day", None)


def test_too_long_a_note_is_refused_and_kept_in_its_field(table):
    before, refused = table.stored(), table.post(NOTE, note="x" * 81)
    assert refused.status_code == 422 and "80 characters at most" in words(refused)
    assert fields_in(refused.text)["note"] == ["x" * 81] and table.stored() == before


def test_a_stale_page_does_not_write_over_a_newer_note(table):
    first, stale = table.guard(), table.guard()
    table.post(NOTE, first, note="Easter")
    refused = table.post(NOTE, stale, note="Whitsun")
    assert refused.status_code == 409 and "“Easter”" in words(refused)
    table.http.post(NOTE, data=fields_in(refused.text))
    table.post(NOTE, first, note="Easter")
    assert log_of(table).caption == "Whitsun"
