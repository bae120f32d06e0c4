// For every browser, however old: it goes to the first page in this phone's language, before
// anything is drawn. Once the site is on the phone, the service worker serves that page itself.
(function () {
  var page = document.documentElement;
  var known = document.currentScript.getAttribute("data-languages").split(" ");
  var folder = location.pathname.replace(/[^/]*$/, "");

  function firstKnown(tags) {
    for (var at = 0; at < tags.length; at++) {
      var code = String(tags[at]).toLowerCase().split("-")[0];
      if (known.indexOf(code) >= 0) return code;
    }
    return "en";
  }

  function wanted() {
    try {
      if (navigator.serviceWorker && navigator.serviceWorker.controller) return page.lang;
      // See language.js. A phone from before there were languages has "yes" there.
      var stored = localStorage["d20 ready " + folder];
      if (stored) return firstKnown([stored]);
    } catch (_refused) {
      // This browser stores nothing, so it has only its own languages to go by.
    }
    return firstKnown(navigator.languages || [navigator.language]);
  }

  var language = wanted();
  var rest = location.search + location.hash;
  if (language === page.lang) {
    history.replaceState(history.state, "", folder + rest); // one address, whatever the language
  } else {
    page.hidden = true; // first.js then starts nothing
    location.replace((language === "en" ? "index" : "index." + language) + ".html" + rest);
  }
})();
