// A quiz in a notebook. The kernel keeps its answers: see widget.py.

import { keepKeys, make } from "../player/parts.js";
import { pose } from "./quiz.js";

/** @import { Answer } from "./quiz.js" */

const NOT_KEPT = "The kernel has not saved your last answer. If it is not just busy, run this cell again.";

/**
 * Answers that no kernel has confirmed, by quiz. They outlive a restart, and go to the next kernel.
 * @type {Record<string, Answer[] | undefined>}
 */
const unconfirmed = Reflect.get(globalThis, "roceduUnconfirmed") ?? {};
Reflect.set(globalThis, "roceduUnconfirmed", unconfirmed);

/** @param {{model: any, el: HTMLElement}} widget */
function render({ model, el }) {
  const quiz = model.get("quiz");
  const host = el.appendChild(make("div", { className: "rocedu-quiz" }));
  const notice = make("p", { role: "alert" });
  let timer = 0;

  const read = () => unconfirmed[quiz.id] ?? model.get("answers");
  function send() {
    try {
      model.send(unconfirmed[quiz.id] ?? []);
    } catch {} // the kernel has ended, and the notice will say so
  }
  /** @param {Answer[]} answers */
  function keep(answers) {
    unconfirmed[quiz.id] = answers;
    (host.querySelector("li:focus-within") ?? host).append(notice);
    timer ||= setTimeout(() => unconfirmed[quiz.id] && notice.append(NOT_KEPT), 3000);
    send();
  }
  function confirm() {
    const kept = model.get("answers");
    if (unconfirmed[quiz.id]?.some(({ at = 0 }, number) => at > (kept[number].at ?? 0))) return;
    delete unconfirmed[quiz.id];
    clearTimeout(timer);
    timer = 0;
    notice.replaceChildren();
    notice.remove();
  }

  confirm();
  const refresh = pose(host, quiz, { read, keep });
  model.on("change:answers", () => {
    confirm();
    refresh();
  });
  if (unconfirmed[quiz.id]) send();
  // Since the learner was last here, another kernel may have got answers, or a lesson a new name.
  for (const coming of ["pointerenter", "focusin"]) host.addEventListener(coming, send);

  // links.py says why each link has a hidden twin.
  host.addEventListener("click", (event) => {
    const link = /** @type {Element} */ (event.target).getAttribute("href");
    const twins = el.parentElement?.querySelectorAll(".rocedu-twins a") ?? [];
    const twin = Array.from(twins).find((each) => each.textContent === link);
    if (!(twin instanceof HTMLElement)) return;
    event.preventDefault();
    twin.click();
  });
  return keepKeys(host);
}

export default { render };
