"""What a reply tells htmx, and which version of the game its forms carry."""

from tests.web.client import fields_on, guard_in

TAP = {"HX-Request": "true", "HX-Target": "screen", "HX-Current-URL": "http://localhost/games/1/rules"}


def test_a_question_about_a_form_is_a_new_screen_and_its_errors_are_not(table):
    def pushed(cost):
        form = fields_on(table, "/games/1/rules") | {"points-K": cost}
        return table.http.post("/games/1/rules", data=form, headers=TAP).headers.getlist("HX-Push-Url")

    assert pushed("5") == ["/games/1/rules"]
    assert pushed("five or so") == ["false"]


def test_a_form_catches_up_only_once_its_sender_has_been_told_the_news(table):
    stale = table.guard() | {"player": 0, "sign": 1, "points": 5, "reason": "late"}
    table.post("/games/1/adjust", player=0, sign=1, points=10, reason="later")
    mistyped = table.post("/games/1/adjust", stale, points="x")
    assert (mistyped.status_code, guard_in(mistyped.text)["seen"]) == (422, "0")
    refused = table.post("/games/1/adjust", stale)
    assert (refused.status_code, guard_in(refused.text)["seen"]) == (409, "1")


def test_a_preview_shows_the_news_so_its_form_catches_up(table):
    stale = fields_on(table, "/games/1/rules") | {"points-K": 50}
    table.post("/games/1/adjust", player=0, sign=1, points=10, reason="late")
    assert guard_in(table.post("/games/1/rules", stale).text)["seen"] == "1"
