"""Scripts that measure how a page is laid out, and ways to change the screen that it is on."""

UNFOLD = "document.querySelectorAll('details').forEach(details => details.open = true)"
OVERFLOW = "document.documentElement.scrollWidth - document.documentElement.clientWidth"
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
FONTS = {"narrow": ("Liberation Sans", "Liberation Serif"), "wide": ("DejaVu Sans", "DejaVu Serif")}
SPILL = """() => {
  const { scrollHeight, clientHeight, scrollWidth, clientWidth } = document.documentElement;
  return scrollHeight - clientHeight + scrollWidth - clientWidth;
}"""
TEXT_SIZES = """selector => [...document.querySelectorAll(selector)]
  .filter(one => [...one.childNodes].some(node => node.nodeType === 3 && node.data.trim()))
  .map(one => parseFloat(getComputedStyle(one).fontSize))"""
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
NOTCH = 59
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
    page.set_viewport_size({"width": 700, "height": 375})
    insets = {"left": NOTCH, "right": NOTCH}
    page.context.new_cdp_session(page).send("Emulation.setSafeAreaInsetsOverride", {"insets": insets})


def set_font(phone, font):
    sans, serif = FONTS[font]
    phone.page.evaluate(
        """([sans, serif]) => {
          document.documentElement.style.setProperty("--serif", `"${serif}"`);
          document.body.style.fontFamily = `"${sans}"`;
        }""",
        [sans, serif],
    )
