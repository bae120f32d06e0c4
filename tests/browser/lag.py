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
    # To a test, this is what a very fast computer looks like. 300 is DOUBLE_TAP_MS in hold.js.
    "holds": """
      window.setTimeout = (act, ms, ...rest) => wait(act, ms === 300 ? 1200 : ms, ...rest);
    """,
}
KINDS = (*_SCRIPTS, "cpu")


def slow_down(page, kind):
    if kind == "cpu":
        page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": 4})
    else:
        page.context.add_init_script(f"{{ {_PRELUDE} {_SCRIPTS[kind]} }}")
