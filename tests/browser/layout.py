"""Measuring a page as it is drawn: what overlaps or is cut off, and the words in sight."""

from tests.browser.table import wait_until_settled


def table_faults(page):
    """Tries both dice, every way to sit and a lost connection on this screen."""
    wait_until_settled(page)
    return page.evaluate(f"() => {{ {FIND_FAULTS} }}")


def words_in_sight(page):
    """Numbers count too."""
    wait_until_settled(page)
    return page.evaluate(f"() => {{ {_TEXTS} {_WORDS} }}")


def spoilt_words(page):
    """Those that leave their place, or are broken across two lines."""
    page.evaluate("() => document.fonts.ready")
    return page.evaluate(f"() => {{ {_TEXTS} {_SPOILT} }}")


_TEXTS = """
  function* texts(root) {
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) {
      const { currentNode: node } = walker, parent = node.parentElement, range = new Range();
      if (!node.data.trim() || parent.closest(".sr") || !parent.checkVisibility()) continue;
      range.selectNodeContents(node);
      const box = range.getBoundingClientRect();
      if (box.width) yield { node, box };
    }
  }
"""
_WORDS = """
  const wordsOf = (text) => text.split(/\\s+/).filter((word) => /[\\p{L}\\d]/u.test(word));
  return [...texts(document.body)].flatMap(({ node }) => wordsOf(node.data));
"""
_SPOILT = """
  const spoilt = new Set(), range = new Range();
  if (document.documentElement.scrollWidth > innerWidth) spoilt.add("the page scrolls sideways");
  for (const { node, box } of texts(document.body)) {
    if (node.parentElement.closest("svg") || node.data.includes("http://")) continue;
    let block = node.parentElement;
    while (["inline", "contents"].includes(getComputedStyle(block).display))
      block = block.parentElement;
    const { left, right } = block.getBoundingClientRect();
    if (box.left < left - 2 || box.right > right + 2) spoilt.add(`cut off: ${node.data.trim()}`);
    for (const { 0: word, index } of node.data.matchAll(/(?<![\\xad\\p{L}])\\p{L}+/gu)) {
      range.setStart(node, index);
      range.setEnd(node, index + word.length);
      const rows = new Set([...range.getClientRects()].map(({ top }) => Math.round(top)));
      if (rows.size > 1) spoilt.add(`broken: ${word}`);
    }
  }
  return [...spoilt];
"""
_FAULTS = """
  const faults = new Set(), { body } = document, before = { ...body.dataset };
  const banner = document.querySelector("#connection");
  const TARGETS = "#board :is(a, button, label)";
  const PARTS = `${TARGETS}, [data-in-play], h1.line, .cue, .strip, .who, .waiting, #connection`;
  const nameOf = (part) => part.className || part.textContent.trim() || part.id;
  const sticksOut = (a, b) =>
    a.left < b.left - 1 || a.right > b.right + 1 || a.top < b.top - 2 || a.bottom > b.bottom + 2;
  const overlap = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1
    && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;

  function look(how) {
    const note = (fault) => faults.add(`${fault} (${how})`);
    const parts = [...document.querySelectorAll(PARTS)]
      .map((part) => [part, part.getBoundingClientRect()])
      .filter(([, box]) => box.width && box.height);
    for (const area of [document.documentElement, document.querySelector(".arena")]) {
      if (area.scrollHeight > area.clientHeight || area.scrollWidth > area.clientWidth)
        note("scrolls");
    }
    for (const [index, [part, box]] of parts.entries()) {
      const name = nameOf(part);
      if (sticksOut(box, new DOMRect(0, 0, innerWidth, innerHeight))) note(`off screen: ${name}`);
      if (part.matches(TARGETS) && Math.min(box.width, box.height) < 47.5) note(`small: ${name}`);
      if (part.matches("[data-in-play]")) {
        const card = part.querySelector(".card [href='#card']").getBoundingClientRect();
        if (sticksOut(card, box)) note("a card leaves its place");
        if (Math.max(card.width, card.height) < 36) note("a card is too small to see");
      } else if (part.matches(".cue")) {
        const isSpeck = Math.min(box.width, box.height) < 30;
        if (isSpeck && !banner.textContent) note(`too small to see: ${name}`);
      } else {
        for (const text of texts(part)) if (sticksOut(text.box, box)) note(`cut off: ${name}`);
      }
      for (const [next, itsBox] of parts.slice(index + 1)) {
        if (overlap(box, itsBox)) note(`${name} overlaps ${nameOf(next)}`);
      }
    }
    if (parts.filter(([part]) => part.matches(".tally, [data-in-play]")).length !== 4)
      note("a card or a graveyard is out of sight");
  }

  for (const die of ["app", "real"]) {
    for (const [sit, near, only] of [["flat", 0, ""], ["wide", 1, ""], ["each", 1, 1]]) {
      Object.assign(body.dataset, { die, sit, near, only });
      look(`${die} die, ${sit}`);
    }
  }
  Object.assign(body.dataset, before, { die: "real" });
  banner.textContent = document.documentElement.dataset.stillTrying;
  look("no connection");
  banner.textContent = "";
  Object.assign(body.dataset, before);
  return [...faults];
"""


FIND_FAULTS = _TEXTS + _FAULTS  # the body of a function
