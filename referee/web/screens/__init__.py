"""The views: one blueprint for each screen, or for a few that belong together.

Each has a folder of the same name in templates/. `invite` is not in the list, since only a host has it.
"""

from referee.web.screens import (
    asking,
    corrections,
    history,
    home,
    house_rules,
    import_export,
    layoffs,
    melds,
    notes,
    papers,
    past_results,
    players,
    rulings,
    scoring,
    sharing,
    spreadsheets,
    standings,
    table,
)

BLUEPRINTS = [
    screen.blueprint
    for screen in (
        asking,
        corrections,
        history,
        home,
        house_rules,
        import_export,
        layoffs,
        melds,
        notes,
        papers,
        past_results,
        players,
        rulings,
        scoring,
        sharing,
        spreadsheets,
        standings,
        table,
    )
]
