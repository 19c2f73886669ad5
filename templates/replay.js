// The controls and the story. A scene draws the table.
const { billing, film } = JSON.parse(byId("data").textContent);
const steps = film.steps;
const lastStep = steps.length - 1;
const LOG_LINES = 60;

const tables = [];
for (const step of steps) tables.push({ ...tables.at(-1), ...step.changes });
const drawScene = createScene(film.props, billing.seating);
const switches = ["reveal", "zoom"].map(byId).filter(Boolean);

let at = 0;
let player = null;
let addressTimer = null;
let knownHash = "";

// `seat` is 0 for the onlooker, who sees every card.
function viewpoint() {
  const seat = Number(byId("view").value);
  return { seat, seesThief: seat === 0 && Boolean(byId("reveal")?.checked) };
}

function sentence({ text, secret }, { seat, seesThief }) {
  if (!secret) return text;
  const sees = seat === 0 ? seesThief || !secret.is_thief : seat === secret.seat;
  return sees ? text : secret.text;
}

function drawStory(view) {
  const first = Math.max(0, at + 1 - LOG_LINES);
  const lines = steps.slice(first, at + 1).map((step, offset) => {
    const opensTurn = step.turn > 0 && step.turn !== steps[first + offset - 1]?.turn;
    const turn = html("b", {}, opensTurn ? `${step.turn}` : "");
    const line = html("li", {}, turn, html("span", {}, sentence(step, view)));
    line.addEventListener("click", () => jump(first + offset));
    return line;
  });
  byId("log").replaceChildren(...lines);
  requestAnimationFrame(() => (byId("log").scrollTop = byId("log").scrollHeight));
  byId("now").textContent = sentence(steps[at], view);

  const details = view.seat === 0 ? billing.details : [];
  const ending = [html("h2", {}, billing.result), ...details.map((line) => html("p", {}, line))];
  byId("ending").hidden = at < lastStep;
  byId("ending").replaceChildren(...(at < lastStep ? [] : ending));
}

function show(step) {
  at = Math.max(0, Math.min(lastStep, step));
  const view = viewpoint();
  if (byId("reveal")) byId("reveal").disabled = view.seat !== 0;
  byId("slider").value = at;
  byId("position").textContent = steps[at].turn ? `Turn ${steps[at].turn}` : "Set-up";
  drawScene(tables, at, view);
  drawStory(view);
  // Browsers limit how often the address may change.
  clearTimeout(addressTimer);
  addressTimer = setTimeout(writeAddress, 300);
}

function writeAddress() {
  // The reader has just changed the address, and `hashchange` is still to come.
  if (location.hash !== knownHash) return;
  const state = new URLSearchParams({ step: at, view: byId("view").value });
  for (const box of switches) state.set(box.id, Number(box.checked));
  if (location.protocol !== "about:") history.replaceState(null, "", `#${state}`);
  knownHash = location.hash;
}

function readAddress() {
  knownHash = location.hash;
  const state = new URLSearchParams(location.hash.slice(1));
  byId("view").value = state.get("view");
  if (!byId("view").value) byId("view").value = 0;
  for (const box of switches) if (state.has(box.id)) box.checked = state.get(box.id) === "1";
  const step = Number.parseInt(state.get("step"), 10);
  jump(Number.isNaN(step) ? steps.findLastIndex((each) => each.turn === 0) : step);
}

function setPlaying(isPlaying) {
  clearInterval(player);
  player = isPlaying ? setInterval(advance, Number(byId("speed").value)) : null;
  byId("play").textContent = isPlaying ? "Pause" : "Play";
}

function advance() {
  show(at + 1);
  if (at === lastStep) setPlaying(false);
}

function togglePlaying() {
  if (player === null && at === lastStep) show(0);
  setPlaying(player === null);
}

function jump(step) {
  setPlaying(false);
  show(step);
}

// The last step of the next turn or of the one before, when all of that turn has happened.
function turnEnd(direction) {
  let step = at + direction;
  while (step > 0 && step < lastStep && steps[step + 1].turn === steps[step].turn) {
    step += direction;
  }
  return step;
}

function nextView() {
  if (byId("view").hidden) return;
  byId("view").selectedIndex = (byId("view").selectedIndex + 1) % byId("view").length;
  show(at);
}

const KEYS = {
  ArrowLeft: (event) => jump(event.shiftKey ? turnEnd(-1) : at - 1),
  ArrowRight: (event) => jump(event.shiftKey ? turnEnd(1) : at + 1),
  Home: () => jump(0),
  End: () => jump(lastStep),
  " ": togglePlaying,
  v: nextView,
  t: () => byId("reveal")?.click(),
  z: () => byId("zoom")?.click(),
};

document.addEventListener("keydown", (event) => {
  const action = KEYS[event.key] ?? KEYS[event.key.toLowerCase()];
  const pressesControl =
    event.key === " " && event.target.matches("button, select, [type=checkbox]");
  if (!action || pressesControl || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  action(event);
});
byId("first").addEventListener("click", () => jump(0));
byId("back").addEventListener("click", () => jump(at - 1));
byId("play").addEventListener("click", togglePlaying);
byId("next").addEventListener("click", () => jump(at + 1));
byId("last").addEventListener("click", () => jump(lastStep));
byId("slider").addEventListener("input", (event) => jump(Number(event.target.value)));
byId("speed").addEventListener("change", () => setPlaying(player !== null));
for (const control of [byId("view"), ...switches]) {
  control.addEventListener("change", () => show(at));
}
window.addEventListener("hashchange", readAddress);

byId("slider").max = lastStep;
readAddress();
