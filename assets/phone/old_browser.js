// Tells a browser that can't show the pages so. It keeps to the oldest syntax, since no other script may even parse.

(function () {
  var supports = window.CSS && window.CSS.supports;
  var isRecent =
    "noModule" in document.createElement("script") &&
    window.AbortSignal &&
    "timeout" in window.AbortSignal &&
    typeof supports === "function" &&
    supports("selector(:has(a))") &&
    supports("color", "color-mix(in srgb, red, blue)") &&
    supports("width", "1cqw");
  if (isRecent) return;

  // The other scripts read this, and take no seat.
  window.isBrowserTooOld = true;

  /** @type {(parent: Element, tag: string, text: string) => HTMLElement} */
  function add(parent, tag, text) {
    var element = parent.appendChild(document.createElement(tag));
    element.appendChild(document.createTextNode(text));
    return element;
  }

  document.addEventListener("DOMContentLoaded", function () {
    var words = JSON.parse(document.documentElement.getAttribute("data-words") || "");
    var others = /** @type {HTMLCollectionOf<HTMLElement>} */ (document.body.children);
    for (var i = 0; i < others.length; i++) others[i].style.setProperty("display", "none", "important");
    var notice = add(document.body, "div", "");
    notice.id = "too-old";
    notice.setAttribute("role", "alert");
    notice.style.cssText =
      "position: fixed; top: 0; right: 0; bottom: 0; left: 0; z-index: 99; overflow: auto; padding: 64px 24px;" +
      "background: #FBF4E4; color: #2B1D18; font: 18px/1.4 sans-serif; text-align: center";
    add(notice, "h1", words.too_old).style.cssText = "margin: 0 0 16px; font: bold 26px/1.2 serif";
    add(notice, "p", words.too_old_about);
  });
})();
