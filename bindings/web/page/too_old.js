// A script of its own, in the oldest JavaScript, so that it runs where the page's cannot be parsed.
/* global document */
document.getElementById("unsupported").hidden = !document.getElementById("screens").hidden;
