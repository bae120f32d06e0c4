// For every browser, however old: it goes to the first page in this phone's language, before
// anything is drawn. Once the site is on the phone, the service worker serves that page itself.
(function () {
  var page = document.documentElement;
  var known = document.currentScript.getAttribute("data-languages").split(" ");
  var folder = location.pathname.replace(/[^/]*$/, "");

  function isKnown(code) {
    return known.indexOf(code) >= 0;
  }

  function firstKnown(tags) {
    var codes = tags.map(function (tag) {
      return tag.toLowerCase().split("-")[0];
    });
    return codes.filter(isKnown)[0] || "en";
  }

  function wanted() {
    var stored;
    try {
      if (navigator.serviceWorker && navigator.serviceWorker.controller) return page.lang;
      // See language.js. A phone from before there were languages has "yes" there.
      stored = localStorage["d20 ready " + folder];
    } catch (_refused) {
      // This browser stores nothing, so it has only its own languages to go by.
    }
    return firstKnown(stored ? [stored] : navigator.languages || [navigator.language]);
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
