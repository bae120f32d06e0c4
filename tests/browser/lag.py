"""Makes one thing late in every browser test, so that a rare race happens each time."""

LATE_MS = 450  # longer than buttons are held after a tap

# The timer is taken before a test can stop the page's clock.
_PRELUDE = f"""
  const wait = setTimeout.bind(window);
  const late = () => new Promise((resolve) => wait(resolve, {LATE_MS}));
  const send = fetch.bind(window);
"""
_SCRIPTS = {
    "requests": "window.fetch = (...request) => late().then(() => send(...request));",
    "replies": "window.fetch = (...request) => send(...request).finally(late);",
    "stream": """
      window.EventSource = class extends EventSource {
        set onmessage(hear) {
          super.onmessage = (event) =>
            late().then(() => this.readyState === this.CLOSED || hear(event));
        }
      };
    """,
}
KINDS = (*_SCRIPTS, "holds", "cpu")


def change_holds(page, *, are_late):
    """The waits of hold.js last up to 700 ms, which a test that never taps twice can do without.

    Long ones are what a very fast computer looks like to a test.
    """
    hold = f"ms >= 300 && ms <= 700 ? {1200 if are_late else 20} : ms"
    script = f"window.setTimeout = (act, ms, ...rest) => wait(act, {hold}, ...rest);"
    page.context.add_init_script(f"{{ {_PRELUDE} {script} }}")


def slow_down(page, kind):
    if kind == "cpu":
        page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": 4})
    else:
        page.context.add_init_script(f"{{ {_PRELUDE} {_SCRIPTS[kind]} }}")
