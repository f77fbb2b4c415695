import { pageData } from "../page/data.js";
import { readAddress, showControls } from "./controls.js";
import { showHeadToHead } from "./head_to_head.js";
import { addCopyButton } from "./elements.js";
import { showFailures, watchFailures } from "./failures.js";
import { showFigures } from "./figures.js";
import { Results } from "./results.js";
import { showSearches } from "./searches.js";
import { showTables } from "./tables.js";

function startReport() {
  const results = new Results(pageData());
  let latest = 0;
  results.changed = async () => {
    const turn = ++latest;
    document.body.ariaBusy = "true";
    const putInPlace = await results.load();
    if (turn !== latest) return;
    putInPlace();
    // What the reader is working with is made anew, and should keep the focus and its place in the window.
    const active = document.activeElement?.id ?? "";
    const anchor = [...document.querySelectorAll("main > section")].find(
      (one) => one.getBoundingClientRect().bottom > 150,
    );
    const top = anchor?.getBoundingClientRect().top ?? 0;
    for (const show of [showControls, showTables, showFigures, showHeadToHead, showSearches, showFailures])
      show(results);
    if (anchor && top < 150) scrollBy(0, anchor.getBoundingClientRect().top - top);
    if (active) document.getElementById(active)?.focus({ preventScroll: true });
    document.body.ariaBusy = "false";
  };

  for (const box of document.querySelectorAll(".command")) addCopyButton(box);
  // The address holds the reader's choice, which a link within the page must not replace.
  for (const link of document.querySelectorAll("a[href^='#']")) {
    link.addEventListener("click", (event) => {
      event.preventDefault();
      const target = document.querySelector(link.getAttribute("href") ?? "");
      (target?.closest("[hidden]") ? target.closest("section") : target)?.scrollIntoView();
    });
  }
  watchFailures(results.data);
  const follow = () => (readAddress(results), results.changed());
  addEventListener("hashchange", follow);
  follow();
}

startReport();
