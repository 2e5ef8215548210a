// In a notebook, the player has a kernel to fetch frames from.

import { keepKeys, make } from "./parts.js";
import { keysAt, play } from "./player.js";

/** @import { Kernel, State } from "./player.js" */

/** The keys still to fetch: those nearest to this setting, then the rest. @param {State} state */
function missing({ scene, setting, frames }) {
  const moves = scene.sliders.flatMap(({ stops }, at) =>
    stops.map((_, stop) => ({ far: Math.abs(stop - setting[at]), to: setting.with(at, stop) })),
  );
  const near = moves.sort((a, b) => a.far - b.far).flatMap(({ to }) => keysAt(scene, to));
  return [...new Set([...near, ...scene.ahead])].filter((key) => !frames[key]);
}

/**
 * In a notebook: the same player, with a kernel to fetch frames from and to keep in step.
 * @param {{model: any, el: HTMLElement}} widget
 */
function render({ model, el }) {
  const host = el.appendChild(make("div", { className: "rocedu-explorer" }));
  /** @type {State} */
  const state = { scene: model.get("scene"), setting: [], frames: {} };
  let show = /** @type {(() => void) | undefined} */ (undefined);
  let [asked, telling, awake] = [0, 0, false]; // when the open request went, and `tell`'s timer

  function ask() {
    if (!awake || Date.now() - asked < 10_000) return; // one at a time, unless it was lost
    const keys = missing(state).slice(0, 100);
    host.dataset.complete = `${!keys.length}`;
    asked = keys.length && Date.now();
    try {
      if (asked) model.send({ id: asked, keys });
    } catch {
      // The kernel has ended, as when its tab was closed. A picture that still waits says so.
    }
  }
  function wake() {
    awake = true;
    ask();
  }
  function tell() {
    telling = 0;
    model.set("setting", state.setting);
    model.save_changes();
    wake();
  }
  /** @type {Kernel} */
  const kernel = {
    moved() {
      telling ||= setTimeout(tell, 250); // a few times a second, so as never to hold up the hand
      if (keysAt(state.scene, state.setting).some((key) => !state.frames[key])) wake();
    },
    typed: (slider, typed) => model.send({ slider, typed }),
  };
  function follow() {
    const isNew = !show || state.scene !== model.get("scene");
    Object.assign(state.frames, model.get("shown"));
    state.scene = model.get("scene");
    if (isNew || !telling) state.setting = model.get("setting");
    if (isNew) show = play(host, state, kernel).show;
    show?.();
    ask();
  }

  follow();
  model.on("change:setting", follow);
  model.on("change:scene", follow);
  model.on("msg:custom", (/** @type {{id: number, frames: object}} */ { id, frames }) => {
    Object.assign(state.frames, frames);
    if (id === asked) asked = 0;
    show?.();
    ask();
  });
  // Drawing ahead waits until the explorer is looked at, or Run All has had time to finish.
  const timer = setTimeout(wake, 30_000);
  const watcher = new IntersectionObserver((seen) => seen.at(-1)?.isIntersecting && wake());
  watcher.observe(host);
  const releaseKeys = keepKeys(host);
  return () => {
    releaseKeys();
    clearTimeout(timer);
    watcher.disconnect();
  };
}

export default { render };
