"""Takes from Chromium what iOS 15.0 lacks."""

import re

from tests.browser.chromium import HOST

IOS_15_0 = """
  for (const part of ["showModal", "close", "open"]) delete HTMLDialogElement.prototype[part];
  for (const part of ["HTMLDialogElement", "BroadcastChannel"]) delete window[part];
  delete SubmitEvent.prototype.submitter;
  delete HTMLFormElement.prototype.requestSubmit;
  delete HTMLElement.prototype.inert;
  delete AbortSignal.timeout;
  delete Navigator.prototype.vibrate;
"""
# A browser drops the rule or the declaration that holds something it does not know.
TOO_NEW_CSS = re.compile(r":has\(|:focus-visible|\d(cq|dv|sv)[a-z]+|@container|overflow: clip")


def as_on_ios_15(page):
    """From the next page on."""

    def without_new_css(route):
        reply = route.fetch(url=route.request.url.replace(HOST, "127.0.0.1"))
        route.fulfill(response=reply, body=TOO_NEW_CSS.sub("?unknown?", reply.text()))

    page.add_init_script(IOS_15_0)
    page.route("**/*.css", without_new_css)
