"""Playing at a table in a browser, by the names that a player sees."""

import io
import re
from urllib.parse import urlsplit

import zxingcpp
from axe_playwright_python.sync_playwright import Axe
from PIL import Image
from playwright.sync_api import expect

expect.set_options(timeout=15_000)


ROLL = "Roll", "Two or more attacks"  # a new card's kind is its roll button


def button(page, *names):
    starts = "|".join(map(re.escape, names))
    return page.get_by_role("button", name=re.compile(rf"^({starts})( |$)"))


def pile(page, name):
    """By its label, such as "Mia: 20 left"."""
    return page.get_by_role("img", name=name)


def link(page, name):
    return page.get_by_role("link", name=name)


def version(page):
    return int(page.locator("[data-version]").get_attribute("data-version"))


def expect_version(page, number):
    expect(page.locator("[data-version]")).to_have_attribute("data-version", str(number))


def wait_while_tables_wake(context):
    """Makes every click wait for a table's scripts, by telling Playwright that all is disabled.

    They hold the buttons as they start, which would swallow a click that is on its way.
    """
    context.add_init_script("""new MutationObserver(() => {
      const root = document.documentElement;
      root.ariaDisabled = root.classList.contains("waking") || null;
    }).observe(document, { subtree: true, attributeFilter: ["class"] });""")


def tap(page, *names):
    """Tap a button that makes a move, and wait until the move shows."""
    before = version(page)
    button(page, *names).click()
    expect_version(page, before + 1)


def start(page, name="Start game"):
    button(page, name).click()
    page.wait_for_url("**/g/*")
    if page.locator(".guide").count():
        button(page, "Skip").click()
        expect_no_sheet(page)
    return urlsplit(page.url).path


def expect_no_sheet(page):
    expect(page.locator("dialog[open]")).to_have_count(0)


def open_sheet(page, first, *further):
    """Follow a link on the table, and then any links from sheet to sheet."""
    expect_no_sheet(page)  # the stream can show a sheet's move before the reply closes that sheet
    sheet, ready = page.locator("dialog[open]"), page.locator("dialog[open]:not(.held)")
    link(page, first).click()
    expect(ready).to_be_visible()
    for name in further:
        link(sheet, name).click()
        expect(link(sheet, name)).to_have_count(0)
        expect(ready).to_be_visible()
    return sheet


def sit(page, choice):
    """Make one of this device's choices in the menu."""
    further = () if choice in ("Sounds", "Voice") else ("Seats and screen",)
    sheet = open_sheet(page, "Menu", *further)
    chosen = sheet.get_by_role("button", name=choice).element_handle()
    chosen.click()
    chosen.wait_for_element_state("hidden")  # the menu is drawn again, with a new Close
    link(sheet, "Close").click()


def place_of(target):
    """Where it lies if nothing is scrolled, since Playwright scrolls when it retries a click."""
    return target.evaluate("""(node) => {
      let top = node.getBoundingClientRect().top;
      while ((node = node.parentElement)) top += node.scrollTop;
      return Math.round(top);
    }""")


def scan(page):
    """The text of the QR code on the screen."""
    return zxingcpp.read_barcode(Image.open(io.BytesIO(page.screenshot()))).text


def is_over(page):
    return page.get_by_role("heading", name="wins").count() > 0


def play_to_the_end(page, most_taps=600):
    """Roll and answer until someone wins. Gives the number of taps."""
    for taps in range(most_taps):
        if is_over(page):
            return taps
        tap(page, *ROLL, "No smaller" if taps % 3 == 0 else "Yes")
    raise AssertionError("the game never ended")


def wait_until_settled(page):
    """Waits for what a page does just after it arrives.

    It holds its buttons, lays a shield where the last page was tapped, and swaps in its font.
    """
    page.wait_for_load_state()  # before this, its scripts may not have begun any of that
    expect(page.locator(".waking, .held, .shield")).to_have_count(0)
    page.evaluate("document.fonts.ready.then(() => true)")


def layout_faults(page, *, may_scroll=False):
    """Scrolling, and targets that are small, off the screen or covered by something else."""
    wait_until_settled(page)
    return page.evaluate(_LAYOUT_FAULTS, may_scroll)


def serious_accessibility_faults(page):
    wait_until_settled(page)  # axe passes over disabled buttons
    if not page.evaluate("'axe' in window"):
        page.evaluate(_AXE)
    return page.evaluate(_SERIOUS_VIOLATIONS)


def faults(page, *, may_scroll=True):
    return layout_faults(page, may_scroll=may_scroll) + serious_accessibility_faults(page)


_AXE = Axe().axe_script
# Filtered in the page, since the whole report is slow to hand over.
_SERIOUS_VIOLATIONS = """async () => (await axe.run({ resultTypes: ["violations"] })).violations
  .filter((each) => ["serious", "critical"].includes(each.impact))
  .map((each) => [each.id, each.nodes.map((node) => node.html)])"""
_LAYOUT_FAULTS = """(mayScroll) => {
  const faults = [], root = document.documentElement;
  const area = document.querySelector("dialog[open]") ?? document.body;
  if (root.scrollWidth > root.clientWidth) faults.push("scrolls sideways");
  if (!mayScroll && root.scrollHeight > root.clientHeight) faults.push("scrolls down");
  const scrolls = (node) => node && (
    (getComputedStyle(node).overflowY === "auto" && node.scrollHeight > node.clientHeight)
    || scrolls(node.parentElement));
  const targets = "a, button, summary, select, textarea, input:not([type=hidden])";
  for (const each of area.querySelectorAll(targets)) {
    const target = each.closest("label") ?? each, box = target.getBoundingClientRect();
    if (!target.checkVisibility()) continue;
    const name = (target.textContent.trim() || target.outerHTML).slice(0, 40);
    if (Math.min(box.width, box.height) < 47.5) faults.push(`small: ${name}`);
    if (mayScroll || scrolls(target)) continue;
    if (box.top < -1 || box.left < -1 || box.bottom > innerHeight + 1 || box.right > innerWidth + 1)
      faults.push(`off the screen: ${name}`);
    const panel = target.closest(".side")?.getBoundingClientRect();
    if (panel && (box.top < panel.top - 1 || box.bottom > panel.bottom + 1))
      faults.push(`spills out of its panel: ${name}`);
    const top = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
    if (!target.contains(top)) faults.push(`covered: ${name}`);
  }
  return faults;
}"""
