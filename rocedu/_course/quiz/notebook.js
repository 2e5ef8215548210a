// A quiz in a notebook. It needs the kernel only to arrive.

import { keepKeys, make } from "../player/parts.js";
import { pose } from "./quiz.js";

/** @param {{model: any, el: HTMLElement}} widget */
function render({ model, el }) {
  const quiz = model.get("quiz");
  const host = make("div", { className: `rocedu-quiz copies-${quiz.copies}` });
  const output = `.jp-OutputArea-child:has(.copies-${quiz.copies})`;
  const copies = Array.from({ length: quiz.copies }, (_, at) => output + " + *".repeat(at + 1));
  el.append(host, make("style", {}, `${copies.join()} { display: none !important; }`));
  pose(host, quiz);
  // links.py says why each link has a hidden twin.
  host.addEventListener("click", (event) => {
    const link = /** @type {Element} */ (event.target).getAttribute("href");
    const twins = el.parentElement?.querySelectorAll(".jp-RenderedHTML a") ?? [];
    const twin = Array.from(twins).find((each) => each.textContent === link);
    if (!(twin instanceof HTMLElement)) return;
    event.preventDefault();
    twin.click();
  });
  return keepKeys(host);
}

export default { render };
