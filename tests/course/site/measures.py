"""Scripts that measure a page in the browser. Each returns a list of what is wrong."""

_EACH_STEP = """
    const faults = [];
    const press = (key) => dispatchEvent(new KeyboardEvent("keydown", {key}));
    press("Home");
    for (let place; place !== location.hash; press(" ")) {
        place = location.hash;
        const slide = document.querySelector(".current");
        const title = slide.querySelector("h2").innerText;
        const fault = (what) => faults.push(`${place} ${title}: ${what}`);
        %s
    }
    return faults;
"""

# Takes the fewest pixels for a plot's labels. A still's are 12 points at 150 dots to the inch.
CROWDED = "(least) => {%s}" % (
    _EACH_STEP
    % """
    const boxes = [slide, ...slide.querySelectorAll(".body, .scrolls, pre, .rocedu-explorer")];
    if (boxes.some((box) => box.scrollWidth > box.clientWidth + 1)) fault("too wide");
    if (boxes.slice(0, 2).some((box) => box.scrollHeight > box.clientHeight + 1)) fault("too tall");
    if (slide.style.getPropertyValue("--fit") < 0.84) fault("small text");
    const stage = slide.querySelector(".stage:not(.later)"), still = stage?.querySelector("img");
    const explorer = stage?.querySelector(".rocedu-explorer")?.shadowRoot;
    if (explorer?.querySelector("svg").clientHeight < 300) fault("small picture");
    const sizes = [...(explorer?.querySelectorAll("text") ?? [])].map((text) => {
        const {a, b} = text.getScreenCTM();
        return Math.hypot(a, b) * parseFloat(getComputedStyle(text).fontSize);
    });
    if (still) sizes.push(12 * 150 / 72 * Math.min(
        still.clientWidth / still.naturalWidth, still.clientHeight / still.naturalHeight));
    if (Math.min(...sizes) < least) fault(`labels of ${Math.min(...sizes)} pixels`);
"""
)

_CUT_OFF = """
    const formula = ":scope > math";
    const cutOff = (within) => [...within.querySelectorAll("*")].filter((box) => {
        if (!box.checkVisibility() || getComputedStyle(box).overflowX === "visible") return false;
        if (box.scrollWidth <= box.clientWidth + 1) return false;
        const mustFit = /^threshold\\s+tp/.test(box.innerText.trim()) || box.querySelector(formula);
        return mustFit || !getComputedStyle(box, "::before").content.includes("Scroll");
    }).map((box) => box.innerText.slice(0, 60));
    const frame = () => new Promise(requestAnimationFrame);
    const settled = () => frame().then(frame).then(frame);
"""

# What is cut off with no sign that it scrolls, and any formula or counts that are cut off at all.
HIDDEN = f"""async () => {{
    {_CUT_OFF}
    for (const fold of document.querySelectorAll("details")) fold.open = true;
    await settled();
    const {{scrollWidth, clientWidth}} = document.documentElement;
    return [...cutOff(document.body), ...(scrollWidth > clientWidth ? ["the page"] : [])];
}}"""

# A legend's entry is its key, 10 points, and its label. Entries must lie further apart.
MISLEADING_KEYS = """() => [...document.querySelectorAll(".rocedu-explorer")].flatMap((host) => {
    const entries = [...host.shadowRoot.querySelectorAll(".pieces br ~ svg")];
    return entries.slice(1).flatMap((entry, at) => {
        const [left, right] = [entries[at], entry].map((each) => each.getBoundingClientRect());
        const gap = (right.left - left.right) / entry.getScreenCTM().a;
        return gap >= 0 && gap < 15 ? [`${gap} points between two entries`] : [];
    });
})"""

UNREADABLE = "async () => {%s}" % (
    _CUT_OFF
    + _EACH_STEP
    % """
    if (Number(place.split(".")[1] ?? 0) < JSON.parse(slide.dataset.presses).length) continue;
    if (slide.querySelector("pre, .scrolls")) await settled();
    cutOff(slide).forEach(fault);
    const texts = [...slide.querySelectorAll(".body :is(p, li, td, pre)")];
    if (texts.some((text) => parseFloat(getComputedStyle(text).fontSize) < 12)) fault("small text");
"""
)
