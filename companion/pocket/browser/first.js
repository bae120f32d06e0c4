// For every browser, however old: it sees whether the app can run, and keeps the die rolling.
(function () {
  if (document.documentElement.hidden) return; // another language's page is on its way

  // Safari 16.4 and Chrome 112, which Pyodide needs, are the first with about all of these.
  var isNewEnough =
    window.WebAssembly && WebAssembly.Tag && window.DecompressionStream && [].toSorted;
  var trouble = isNewEnough ? "" : "old";
  if (window.isSecureContext === false) trouble = "insecure";

  function tell(name) {
    document.querySelector("[data-news=" + name + "]").removeAttribute("hidden");
    document.querySelector("#play").setAttribute("hidden", "");
  }

  if (trouble) {
    tell(trouble);
  } else {
    var script = document.createElement("script");
    script.type = "module";
    script.src = document.currentScript.getAttribute("data-shell");
    script.onerror = function () {
      tell("download");
    };
    document.head.appendChild(script);
  }

  // Until the roller's own script has loaded, or where it cannot.
  var pressed;
  addEventListener("click", function (event) {
    for (pressed = event.target; pressed && !pressed.name; ) pressed = pressed.parentNode;
  });
  addEventListener("submit", function (event) {
    if (event.defaultPrevented) return;
    event.preventDefault();
    var isCoin = pressed && pressed.name === "flip";
    var result = 1 + Math.floor(Math.random() * (isCoin ? 2 : 20));
    if (!isCoin) document.querySelector(".big-die text").textContent = result;
    var verdict = document.querySelector(".verdict");
    var side = verdict.getAttribute(result === 1 ? "data-heads" : "data-tails");
    verdict.textContent = isCoin ? side : result;
  });
})();
