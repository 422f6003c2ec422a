"""Take from Chromium what an old Safari lacks, by MDN's compatibility tables.

A name that is changed into nonsense is dropped just as the old browser would drop the real one.
"""

import re
from pathlib import Path
from urllib.parse import urlsplit

from tests.helpers import ROOT

_SINCE_15_0 = [
    r":has\(", ":focus-visible", r"(?<=\d)[dsl]vh", "scripting:", "anywhere", "accent-color",
    r"(?<=overflow: )clip", "color-mix", "@container", "@layer", "subgrid", "text-wrap",
]  # fmt: skip
_SINCE_12 = [
    *_SINCE_15_0, r":is\(", r":where\(", r"selector\(", r"clamp\(", "inset:", r"-(block|inline):", "sticky",
    "aspect-ratio", "file-selector-button", r"(?<=[ -])gap:",
]  # fmt: skip
_SINCE_9 = [*_SINCE_12, r"\b(min|max|env)\(", r"(?<=display: )grid", "place-(items|content)", ":focus-within"]
_CSS = {15: _SINCE_15_0, 12: _SINCE_12, 9: _SINCE_9}

_SCRIPT = """
delete HTMLFormElement.prototype.requestSubmit; delete SubmitEvent.prototype.submitter;
delete Array.prototype.at; delete String.prototype.at; delete Array.prototype.findLast;
delete Object.hasOwn; delete Object.groupBy; delete window.structuredClone; delete window.BroadcastChannel;
delete Document.parseHTMLUnsafe; delete Element.prototype.moveBefore; delete Array.prototype.toSorted;
performance.getEntriesByType = () => [];
"""


def _aged(css, version):
    css = re.sub("|".join(_CSS[version]), lambda found: re.sub(r"\w", r"zz\g<0>", found[0], count=1), css)
    return css.replace("--zzgap", "--gap")  # our own variable


def pose_as_ios(page, version):
    """From its next document on, the page lacks what iOS 15, 12 or 9 does."""

    def age(route):
        # From the disk, since a fetch that is under way when its test ends would fail the next test.
        sheet = ROOT / "static" / "css" / Path(urlsplit(route.request.url).path).name
        route.fulfill(content_type="text/css", body=_aged(sheet.read_text("utf-8"), version))

    page.route("**/static/css/*", age)
    page.add_init_script(_SCRIPT + ("CSS.supports = () => false;" if version < 15 else ""))
