// Tells a browser that is too old so. It is a plain ES5 script, as such a one may parse no module.

(function () {
  // The last to arrive of what the pages need. Together they match .browserslistrc.
  var isNewEnough =
    window.CSS &&
    CSS.supports("selector(:has(a))") &&
    CSS.supports("height", "1svh") &&
    "HTMLDialogElement" in window &&
    "hasOwn" in Object;
  var notice = document.getElementById("too-old");
  if (notice && !isNewEnough) notice.hidden = false;
})();
