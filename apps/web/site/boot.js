// Says what a browser lacks before any of the page's modules are asked for. It is a classic script,
// since a page that was opened as a file cannot load a module.
"use strict";

(() => {
  // A module whose one function uses a SIMD instruction within a try block.
  const probe = new Uint8Array([
    0, 97, 115, 109, 1, 0, 0, 0, 1, 4, 1, 96, 0, 0, 3, 2, 1, 0,
    10, 12, 1, 10, 0, 6, 64, 65, 0, 253, 15, 26, 11, 11,
  ]);

  function stop(message) {
    document.getElementById("curtain").classList.add("failed");
    document.getElementById("progress-text").textContent = message;
  }

  if (location.protocol === "file:") {
    stop("A browser will not run this page from a file. In its folder, run " +
         "“python3 -m http.server --bind 127.0.0.1”, and open the address that it prints.");
  } else if (!window.WebAssembly || !WebAssembly.validate(probe)) {
    stop("This browser lacks WebAssembly with SIMD and exceptions. Update it, or try another.");
  } else {
    import("./main.js").then((page) => page.start()).catch((error) => stop(error.message));
  }
})();
