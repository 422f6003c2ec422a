"""The host's own browser tests, on the phone edition with no network.

Both editions run the same Python and scripts. So a test is run again here only if it leans on what differs:
the service worker that carries requests, cookies and files, the browser's storage, or Pyodide.
"""

import re

import pytest

from tests.browser import test_files, test_pages, test_printing, test_sharing, test_whole_game
from tests.browser.tour import PAGES, store_games


@pytest.fixture
def server(handset):
    """The host's tests ask for a server to store games in, kill and start. Here that is the handset."""
    return handset


# Forms, redirects and the session's cookie, with the worker stopped halfway.
test_a_whole_game_of_four = test_whole_game.test_a_whole_game_of_four
test_house_rules = test_whole_game.test_house_rules_from_the_form_to_the_table
test_back_and_forward = test_pages.test_back_and_forward_show_each_screen_as_it_now_is

# Requests that a script makes as someone types, and the search, which loads its model at the first question.
test_typing_cards_and_laying_off = test_whole_game.test_typing_cards_choosing_a_reading_and_laying_off
test_rulings_change_the_game = test_whole_game.test_rulings_change_the_game

# Uploads, downloads, pictures and printing.
test_files_come_in_and_go_out = test_pages.test_files_come_in_and_go_out
test_saving_everything = test_files.test_everything_is_downloaded_and_the_copy_is_noted
test_settling_a_clash = test_files.test_a_clash_is_settled_without_choosing_the_file_again
test_sharing_the_result = test_sharing.test_the_share_sheet_gets_the_file_with_the_tap


def test_printing_one_page(phone, server):
    """Letter is the shorter paper."""
    test_printing.test_four_players_and_25_hands_print_on_one_page(phone, server, "Letter")


def test_every_screen_opens_and_none_speaks_of_a_host(phone, server):
    store_games(server)
    for name, path in PAGES.items():
        if name == "pair":
            continue  # that address is not the phone edition's, so it is left to the network
        status = phone.page.goto(phone.origin + path).status
        assert status == (404 if name in ("invite", "seat", "error") else 200), name
        assert not re.search(
            r"(?i)\b(host|invite|pairing|wi-fi|can’t reach)\b", phone.page.text_content("body")
        ), name
        assert not phone.page.locator("[hx-trigger*=every]").count(), name
