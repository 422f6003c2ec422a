"""The icons, as SVG paths to be stroked on a grid of 24 by 24."""

from markupsafe import Markup

PATHS = {
    "ask": "M5 4h14a2 2 0 0 1 2 2v10a2 2 0 0 1-2 2h-8l-4 3v-3H5a2 2 0 0 1-2-2V6a2 2 0 0 1 2-2z"
    "M10 9a2 2 0 1 1 3 1.7q-1 .5-1 1.3M12 15v0",
    "board": "M4 4h16a1 1 0 0 1 1 1v11a1 1 0 0 1-1 1H4a1 1 0 0 1-1-1V5a1 1 0 0 1 1-1zM8 21h8M12 17v4",
    "book": "M12 6Q8 3 3 5v14q5-2 9 1q4-3 9-1V5q-5-2-9 1v14",
    "cards": "M11 3h8a2 2 0 0 1 2 2v12a2 2 0 0 1-2 2h-8a2 2 0 0 1-2-2V5a2 2 0 0 1 2-2zM5.5 6.5 2 8l4 13 2-.5",
    "cross": "M6 6l12 12M18 6 6 18",
    "cup": "M7 4h10v6a5 5 0 0 1-10 0zM7 6H3q0 5 4.5 5.5M17 6h4q0 5-4.5 5.5M12 15v5M8 20h8",
    "flag": "M5 21V4h14l-3 4.5 3 4.5H5",
    "menu": "M4 7h16M4 12h16M4 17h16",
    "load": "M12 15V3M7 8l5-5 5 5M4 17v4h16v-4",
    "note": "M4 4h16v10l-6 6H4zM20 14h-6v6M8 9h8M8 13h2",
    "pencil": "M4 20l1-5L16 4l4 4L9 19zM13.5 6.5l4 4",
    "people": "M9 4a3.5 3.5 0 1 0 .01 0zM3 20q0-6 6-6t6 6M16 4.5q4 3 0 6.5M18 14.5q3 1.5 3 5.5",
    "phone": "M8 2h8a2 2 0 0 1 2 2v16a2 2 0 0 1-2 2H8a2 2 0 0 1-2-2V4a2 2 0 0 1 2-2zM11 18h2",
    "plus": "M12 5v14M5 12h14",
    "print": "M7 8V3h10v5M7 17H3V8h18v9h-4M7 14h10v7H7z",
    "rise": "M3 17l6-6 4 4 8-8M15 7h6v6",
    "save": "M12 3v12M7 10l5 5 5-5M4 17v4h16v-4",
    "settings": "M3 7h9m6 0h3M3 17h3m6 0h9M15 4a3 3 0 1 0 .01 0zM9 14a3 3 0 1 0 .01 0z",
    "share": "M12 15V3M8 7l4-4 4 4M8 11H5v10h14V11h-3",
    "sheet": "M6 3h12a2 2 0 0 1 2 2v14a2 2 0 0 1-2 2H6a2 2 0 0 1-2-2V5a2 2 0 0 1 2-2zM4 9h16M4 15h16M10 3v18",
    "star": "M12 3l2.8 5.8 6.2.9-4.5 4.4 1 6.3-5.5-3-5.5 3 1-6.3L3 9.7l6.2-.9z",
    "tick": "M4.5 12.5l5 5L19.5 7",
    "time": "M12 3a9 9 0 1 0 .01 0zM12 7v5l3 3",
    "trash": "M4 7h16M9 7V3h6v4M6 7l1 14h10l1-14",
    "undo": "M8 4 3 9l5 5M3 9h12a5.5 5.5 0 0 1 0 11h-4",
}


def icon(name: str) -> Markup:
    """An icon for a page. Screen readers skip it, so it must stand beside words that say the same."""
    svg = Markup('<svg class="icon {}" viewBox="0 0 24 24" aria-hidden="true"><path d="{}"/></svg>')
    return svg.format(f"i-{name}", PATHS[name])
