// What this browser remembers of a reader's progress. It is never sent anywhere.

import { make } from "../../player/parts.js";
import { tally } from "../../quiz/quiz.js";

/** @import { Answer, Memory } from "../../quiz/quiz.js" */
/** @typedef {{format: 1, seen: number, isRead: boolean, quizzes: Record<string, Answer[]>}} Visit */

const folder = location.pathname.replace(/[^/]*$/, "");
const thisPage = location.pathname.slice(folder.length);
const prefix = `rocedu ${folder} `; // several sites may share one address

/** Storage may be refused, or hold what another version wrote. @type {(page: string) => Visit} */
function recall(page) {
  try {
    const visit = JSON.parse(localStorage.getItem(prefix + page) ?? "");
    if (visit.format === 1) return { ...visit, quizzes: { ...visit.quizzes } };
  } catch {}
  return { format: 1, seen: 0, isRead: false, quizzes: {} };
}

/** Add news of this page to what is stored. Say whether storage took it. @param {Partial<Visit>} news */
function note(news) {
  try {
    localStorage.setItem(prefix + thisPage, JSON.stringify({ ...recall(thisPage), ...news }));
    return true;
  } catch {
    return false;
  }
}

/** Where storage is refused or full, the answers last as long as the page. @type {(quizId: string) => Memory} */
export function memoryOf(quizId) {
  let unstored = /** @type {Answer[] | undefined} */ (undefined);
  return {
    read: () => unstored ?? recall(thisPage).quizzes[quizId],
    keep(answers) {
      unstored = note({ quizzes: { ...recall(thisPage).quizzes, [quizId]: answers } }) ? undefined : answers;
    },
  };
}

/** Follow other tabs, and Back, after which the browser may show a page as it was. @param {() => void} show */
export function onOutsideChange(show) {
  for (const change of ["storage", "pageshow"]) addEventListener(change, show);
}

/** On a lesson's page: note the visit, and whether it has come to the end. */
export function noteVisit() {
  const end = document.querySelector(".neighbours");
  if (!end) return;
  note({ seen: Date.now() });
  new IntersectionObserver((ends) => {
    if (ends.some((each) => each.isIntersecting)) note({ isRead: true });
  }).observe(end);
}

/** Mark a lesson's card on the front page. A lesson with no quiz is done once it is read. @param {HTMLElement} card */
function standing(card) {
  const link = /** @type {HTMLAnchorElement} */ (card.querySelector("h3 a"));
  const { seen, isRead, quizzes } = recall(link.pathname.slice(folder.length));
  const { right, total, isFinished, reread } = tally(quizzes[card.dataset.quiz ?? ""]);
  const isDone = card.dataset.quiz ? isFinished : isRead === true;
  const done = card.dataset.quiz ? `✓ Done. Right at the first try: ${right} of ${total}.` : "✓ Read.";
  card.querySelector(".mark")?.replaceChildren(isDone ? done : seen ? "Begun." : "");
  return { link, seen: Number(seen) || 0, isDone, reread };
}

/** On the front page: what is done, where to go on, and what to reread. */
export function showProgress() {
  const box = document.getElementById("progress");
  if (!box) return;
  const cards = /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".map li"));
  const lessons = Array.from(cards, standing);
  const latest = Math.max(...lessons.map(({ seen }) => seen));
  box.hidden = !latest;
  const at = lessons.findIndex(({ seen }) => seen === latest);
  const next = [...lessons.slice(at), ...lessons].find(({ isDone }) => !isDone)?.link;
  const reread = lessons.flatMap((each) => each.reread.flatMap((link) => [" · ", link])).slice(1);
  const forget = make("button", { onclick: forgetAll }, "Forget my progress");
  box.replaceChildren(
    make("p", {}, `You have done ${lessons.filter(({ isDone }) => isDone).length} of ${lessons.length} lessons.`),
    next ? make("p", { className: "buttons" }, make("a", { href: next.href }, `Go on with ${next.text}`)) : "",
    reread.length ? make("p", {}, "To reread: ", ...reread) : "",
    make("p", { className: "aside" }, "This is kept in this browser alone. ", forget),
  );
}

function forgetAll() {
  if (!confirm("Forget all your answers, and which lessons you have done?")) return;
  for (const key of Object.keys(localStorage)) if (key.startsWith(prefix)) localStorage.removeItem(key);
  showProgress();
}
