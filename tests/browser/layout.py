"""Scripts that measure how a page is laid out, and ways to change the screen that it is on."""

from contextlib import contextmanager

from playwright.sync_api import expect

FONTS = {"narrow": ("Liberation Sans", "Liberation Serif"), "wide": ("DejaVu Sans", "DejaVu Serif")}
NOTCH = 59  # pixels

# How many pixels wider than the screen the page is.
OVERFLOW = "document.documentElement.scrollWidth - document.documentElement.clientWidth"

# The targets under 48 px, and the text under 16 px.
TOO_SMALL = """() => {
  const shown = selector => [...document.querySelectorAll(selector)]
    .filter(one => one.checkVisibility() && !one.closest(".unseen, svg"));
  const target = one => (one.closest("label") ?? one).getBoundingClientRect();
  return [
    ...shown("a, button, input, select, summary")
      .filter(one => getComputedStyle(one).display !== "inline")
      .filter(one => Math.min(target(one).width, target(one).height) < 47.9),
    ...shown("body *").filter(one => parseFloat(getComputedStyle(one).fontSize) < 16),
  ].map(one => one.outerHTML.slice(0, 80));
}"""

# How many pixels of the page are off the screen, across and down together.
SPILL = """() => {
  const { scrollHeight, clientHeight, scrollWidth, clientWidth } = document.documentElement;
  return scrollHeight - clientHeight + scrollWidth - clientWidth;
}"""

# The font size of each element that matches a selector and has text of its own.
TEXT_SIZES = """selector => [...document.querySelectorAll(selector)]
  .filter(one => [...one.childNodes].some(node => node.nodeType === 3 && node.data.trim()))
  .map(one => parseFloat(getComputedStyle(one).fontSize))"""

# Those of the given words that are split over two lines.
BROKEN_WORDS = """names => {
  const broken = [], texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const text = texts.currentNode, range = new Range();
    if (text.parentNode.closest(".unseen")) continue;
    for (const name of names.filter(name => text.data.includes(name))) {
      range.setStart(text, text.data.indexOf(name));
      range.setEnd(text, range.startOffset + name.length);
      if (new Set([...range.getClientRects()].map(box => box.top)).size > 1) broken.push(name);
    }
  }
  return broken;
}"""

# The texts that come within the given number of pixels of either side.
UNDER_THE_NOTCH = """notch => {
  const hidden = [], texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const text = texts.currentNode, parent = text.parentNode, range = new Range();
    if (!text.data.trim() || !parent.checkVisibility() || parent.closest(".unseen, .sheet *")) continue;
    range.selectNode(text);
    const { left, right, width } = range.getBoundingClientRect();
    if (width && Math.min(left, innerWidth - right) < notch - 0.5) hidden.push(text.data.trim());
  }
  return hidden;
}"""


def turn_on_its_side(page):
    """Show the page as a notched phone does in landscape."""
    page.set_viewport_size({"width": 700, "height": 375})
    insets = {"left": NOTCH, "right": NOTCH}
    page.context.new_cdp_session(page).send("Emulation.setSafeAreaInsetsOverride", {"insets": insets})


def set_font(phone, font):
    """Draw the page in one of `FONTS`, until `reset_font` or the next document."""
    sans, serif = FONTS[font]
    phone.page.evaluate(
        """([sans, serif]) => {
          document.documentElement.style.setProperty("--serif", `"${serif}"`);
          document.body.style.fontFamily = `"${sans}"`;
        }""",
        [sans, serif],
    )


def reset_font(phone):
    phone.page.evaluate("""() => {
      document.documentElement.removeAttribute("style");
      document.body.removeAttribute("style");
    }""")


@contextmanager
def doubled_text(page):
    """Within the block, the browser's own setting for the size of text is at 200%."""
    devtools = page.context.new_cdp_session(page)
    devtools.send("Page.enable")
    devtools.send("Page.setFontSizes", {"fontSizes": {"standard": 32}})
    expect(page.locator("html")).to_have_css("font-size", "32px")
    yield
    devtools.send("Page.setFontSizes", {"fontSizes": {"standard": 16}})
    expect(page.locator("html")).to_have_css("font-size", "16px")
    devtools.detach()
