"""One blueprint for each screen, or for a few that belong together. Only a host adds `invite`."""

from referee.web.screens import (
    corrections,
    history,
    home,
    house_rules,
    import_export,
    layoffs,
    melds,
    notes,
    papers,
    players,
    rulings,
    scoring,
    sharing,
    standings,
    table,
)

BLUEPRINTS = [
    screen.blueprint
    for screen in (
        import_export,
        corrections,
        history,
        home,
        house_rules,
        layoffs,
        melds,
        notes,
        papers,
        players,
        rulings,
        scoring,
        standings,
        sharing,
        table,
    )
]
