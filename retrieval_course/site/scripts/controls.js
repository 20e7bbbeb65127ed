// A control. It follows the record that `site/states.py` made, and calculates nothing.
import { TOP, make, notice, siteFile } from "./page.js";
import { TO_TOP } from "./site.js";
import { say } from "./words.js";

export async function setUpControl(control) {
  const picture = control.querySelector("img");
  const source = control.querySelector("source");
  const status = make("div", { role: "status" });
  const spoken = make("p", { className: "spoken" });
  control.append(status);
  let record;
  try {
    record = await (await siteFile(control.dataset.states)).json();
  } catch {
    return status.append(notice(say("noControls")));
  }
  const { inputs, states } = record;
  const loaded = new Map();
  let state = states[0];

  function frame({ picture: wide, narrow }) {
    const path = matchMedia(source.media).matches ? narrow : wide;
    if (!loaded.has(path)) {
      const image = make("img", { src: new URL(path, TOP) });
      const arrival = new Promise((onload, onerror) => Object.assign(image, { onload, onerror }));
      arrival.catch(() => loaded.delete(path));
      loaded.set(path, arrival.then(() => image, () => null));
    }
    return loaded.get(path);
  }

  const loadNeighbours = () => state.moves.flat().forEach((next) => frame(states[next]));

  async function go(number) {
    const wanted = (state = states[number]);
    update();
    control.ariaBusy = true; // The old picture fades, since it no longer matches the inputs.
    const image = await frame(wanted);
    if (state !== wanted) return;
    if (!image) return status.replaceChildren(notice(say("noPicture")));
    source.srcset = TO_TOP + wanted.narrow;
    Object.assign(picture, { src: TO_TOP + wanted.picture, alt: wanted.alt });
    control.ariaBusy = false;
    spoken.textContent = wanted.alt;
    status.replaceChildren(spoken);
    loadNeighbours();
  }

  const rows = [];
  const updates = inputs.map((input, place) => {
    const choose = (option) => go(state.moves[place][option]);
    const [element, show] = MAKERS[input.kind](input, choose);
    (rows[input.row] ??= make("div", { className: "row" })).append(element);
    return () => {
      const targets = state.moves[place].map((next) => states[next]);
      // The present setting is the one that leads nowhere else. Two may have the same label.
      show(targets.map(({ labels }) => labels[place]), state.labels[place], targets.indexOf(state));
    };
  });
  const update = () => updates.forEach((show) => show());
  update();
  const panel = make("div", { className: "inputs" }, ...rows);
  for (const type of ["pointerenter", "focusin"]) panel.addEventListener(type, loadNeighbours);
  picture.closest(".picture").before(panel);
}

// Each gives an element, and a function that shows the labels on offer, the present one and its place.
const MAKERS = {
  slider({ label }, choose) {
    const range = make("input", { type: "range", min: 0, oninput: () => choose(range.value) });
    const readout = make("span", { className: "readout", ariaHidden: true });
    const show = (labels, now, place) => {
      Object.assign(range, { max: labels.length - 1, disabled: labels.length < 2 });
      range.value = place;
      range.ariaValueText = readout.textContent = now;
    };
    return [make("label", { className: "slider" }, make("span", {}, label), range, readout), show];
  },
  menu({ label }, choose) {
    const menu = make("select", { onchange: () => choose(menu.selectedIndex) });
    const show = (labels, now, place) => {
      const texts = labels.length ? labels : [now];
      if (String(texts) !== String([...menu.options].map((option) => option.value))) {
        menu.replaceChildren(...texts.map((text) => new Option(text, text)));
      }
      Object.assign(menu, { selectedIndex: labels.length ? place : 0, disabled: texts.length < 2 });
    };
    return [make("label", {}, make("span", {}, label), menu), show];
  },
  toggle({ label, help }, choose) {
    const button = make("button", { type: "button", title: help ?? "" }, label);
    button.onclick = () => choose(button.ariaPressed === "true" ? 0 : 1);
    return [button, (labels, now) => Object.assign(button, { ariaPressed: now, disabled: !labels.length })];
  },
  button({ label, help }, choose) {
    const button = make("button", { type: "button", onclick: () => choose(0) }, label || "⇄");
    if (help) button.title = button.ariaLabel = help;
    return [button, (labels) => (button.disabled = !labels.length)];
  },
};
