"""A family's spreadsheet comes into the phone edition with no network, and can leave it again."""

import shutil
from collections import Counter

from tests.spreadsheets import as_text, rows_of, sundays, workbook

GAMES = sundays(156)


def sees_the_champions(phone):
    phone.open("/standings")
    for year in (2023, 2024, 2025):
        games = [totals for day, totals in GAMES if day.year == year]
        wins = Counter(name for totals in games for name in totals if totals[name] == min(totals.values()))
        phone.sees("{}, with {} wins".format(*wins.most_common(1)[0]))
    phone.sees("156 games in all")


def test_three_years_of_sundays_are_pasted_backed_up_and_restored(phone, handset, installed):
    phone.open("/import")
    phone.page.get_by_label("Or paste cells").fill(as_text(rows_of(GAMES)))
    phone.go("Import", "Import 156 games")
    sees_the_champions(phone)

    phone.bring_in(workbook(Sundays=rows_of(GAMES)))
    phone.sees("No new games")

    phone.open("/everything")
    backup = phone.download("Back up")
    handset.pull_the_plug()
    shutil.rmtree(handset.profile)  # the phone is lost, and the next one has only the app
    shutil.copytree(installed[1], handset.profile, ignore=shutil.ignore_patterns("Singleton*"))
    other = handset.switch_on().tab("/standings")
    other.sees("The standings begin")
    other.bring_in(backup)
    sees_the_champions(other)
