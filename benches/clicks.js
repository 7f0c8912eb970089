// How long a click or a keystroke keeps the page from answering, on small labs and on large ones.

const layers = (...widths) =>
  widths.map((units, l) => ({ units, activation: l < widths.length - 1 ? "tanh" : "sigmoid" }));
const table = (rows) =>
  Array.from({ length: rows }, (_, row) => [
    ...Array.from({ length: 20 }, (_, i) => Math.sin(row * 20 + i).toFixed(3)),
    row % 3 ? "no" : "yes",
  ]).join("\n");
const sum = (terms, term) => Array.from({ length: terms }, (_, i) => term(i)).join(" + ");

const MILLION = { lesson: "playground", layers: layers(990, 990, 1) };
const LONG_TABLE = { data: { table: table(50_000) } };
const MANY_POINTS = { lesson: "playground", data: { shape: "circle", points: 100_000 } };
const RUNNING = "Step, Play, Pause, Share, Reset, Undo";

/** Each lab's configuration, and the buttons that are pressed in it, in order. */
const LABS = {
  textbook: [
    { lesson: "textbook" },
    "Step, Back, Practise, Stop practising, Show as a graph, Back to the network, Share, Set as homework",
  ],
  "textbook, presented": [{ lesson: "textbook" }, "Present, Next"],
  "40 parameters": [
    { lesson: "xor", layers: layers(5, 3, 1), loss: "squared" },
    "Step, Practise, Stop practising, Show as a graph, Step, Back to the network, Share, Set as homework",
  ],
  homework: [{ lesson: "homework" }, "Step, Back, Share"],
  "check my code": [{ lesson: "code" }, "Share"],
  graph: [{ lesson: "graph" }, "Step, Step, Practise, Stop practising, Share"],
  landscape: [{ lesson: "landscape" }, "Step, Play, Pause, Keep this run, Reset"],
  depth: [{ lesson: "depth" }, "Step, Play, Pause, Reset"],
  digits: [{ lesson: "digits" }, "Step, Play, Pause, Reset"],
  "a million parameters": [MILLION, RUNNING],
  "a table of 50,000 rows": [LONG_TABLE, RUNNING],
  "100,000 rows in one batch": [{ ...MANY_POINTS, batch: "all", layers: layers(64, 64, 1) }, RUNNING],
  "at the limit of rows × parameters": [{ ...MANY_POINTS, layers: layers(190, 190, 1) }, RUNNING],
  "files of a million parameters": [MILLION, "Share, State file, NumPy, Weights"],
  "files of a table of 50,000 rows": [LONG_TABLE, "Share, State file, NumPy, Predictions"],
};

/** Runs in the page. Gives `lab`, and `blocked`, which is the longest gap between frames while something is done. */
async function start(config) {
  window.lab = document.createElement("backprop-lab");
  lab.toggleAttribute("remember", true);
  lab.append(
    Object.assign(document.createElement("script"), { type: "application/json", text: JSON.stringify(config) }),
  );
  document.body.append(lab);
  await lab.ready;
  const frame = () => new Promise((resolve) => requestAnimationFrame(() => resolve(performance.now())));
  window.blocked = async (act) => {
    const times = [await frame()];
    act();
    const isWorking = () =>
      lab.shadowRoot.querySelector("progress") && lab.shadowRoot.querySelector(".play").textContent === "Play";
    while (times.at(-1) - times[0] < 400 || isWorking()) times.push(await frame());
    return Math.max(...times.slice(1).map((time, i) => time - times[i]));
  };
  await blocked(() => {});
}

async function pressEach(names) {
  const times = [];
  for (const name of names) {
    const buttons = [...lab.shadowRoot.querySelectorAll("button")];
    const button = buttons.find((button) => (button.ariaLabel ?? button.textContent).trim().startsWith(name));
    if (button) times.push([name, await blocked(() => button.click())]);
    // A short run may have ended before it could be paused.
    else if (name !== "Pause") throw new Error(`There is no ${name}`);
  }
  return times;
}

/** The middle time from a keystroke to its layout. */
async function typeEach([selector, texts]) {
  const box = lab.shadowRoot.querySelector(selector);
  const times = [];
  for (const text of texts) {
    await new Promise(requestAnimationFrame);
    const begun = performance.now();
    box.value = text;
    box.dispatchEvent(new Event("input"));
    await lab.updateComplete;
    times.push(lab.offsetHeight && performance.now() - begun);
  }
  return times.toSorted((a, b) => a - b)[times.length >> 1];
}

/** Runs in the page: the best of five times for each of two amounts of work, as a ratio. */
async function growth() {
  const { Trainer, differentiate } = BackpropLab;
  const best = (work) => {
    const times = Array.from({ length: 5 }, () => {
      const begun = performance.now();
      work();
      return performance.now() - begun;
    });
    return Math.min(...times);
  };
  const network = (units) =>
    new Trainer({ lesson: "xor", layers: [units, 1].map((units) => ({ units, activation: "sigmoid" })) });
  const repeated = (times, work) => () => Array.from({ length: times }, work);
  const printed = (trainer) =>
    Trainer.load(trainer.save())
      .step()
      .gradients.map(
        ({ weights, biases }, l) => `dW${l + 1} ${JSON.stringify(weights)} db${l + 1} [${biases.map((b) => 4 * b)}]`,
      )
      .join("\n");
  const works = {
    differentiate: (size) => {
      const formula = Array.from({ length: 20 * size }, (_, i) => `sin(x * ${i + 2})`).join(" + ");
      return repeated(20, () => differentiate(formula, { x: 0.3 }));
    },
    checkGradients: (size) => {
      const trainer = network(10 * size);
      const text = printed(trainer);
      return repeated(3, () => trainer.checkGradients(text));
    },
    checkAnswer: (size) => {
      const trainer = network(3 * size);
      return repeated(3, () => trainer.checkAnswer({ layer: 0, unit: 0, input: 0, derivative: "0.1234" }));
    },
    "save and load": (size) => {
      const trainer = network(100 * size);
      return repeated(20, () => Trainer.load(trainer.save()).free());
    },
    "edit and Undo": (size) => () => {
      for (let edit = 1; edit <= 20 * size; edit++) lab.trainer.configure({ rate: edit / 1000 });
      for (let edit = 1; edit <= 20 * size; edit++) lab.undo();
    },
  };
  return Object.entries(works).map(([name, of]) => [name, best(of(1)), best(of(10))]);
}

export async function clicks(open, report) {
  const inLab = async (config, work, given) => {
    const page = await open("");
    await page.evaluate(start, config);
    const result = await page.evaluate(work, given);
    await page.close();
    return result;
  };
  for (const [name, [config, buttons]] of Object.entries(LABS)) {
    const times = await inLab(config, pressEach, buttons.split(", "));
    const detail = times.map(([button, time]) => `${button} ${Math.round(time)}`).join(", ");
    report(`${name}: the longest click`, Math.max(...times.map(([, time]) => time)), " ms", "< 100", detail);
  }

  const forty = `f = ${sum(8, (i) => `tanh(w${i} * x${i})`)}`;
  const endings = ["+y", "+y*z", "+y*z^2", "+y*z^2-a", "+y*z^2-a/b", "-c", "-c*d", "-c*d/e", "*g"];
  const inFormula = (texts) => inLab({ lesson: "graph" }, typeEach, [".formula-box textarea", texts]);
  report(
    "a keystroke that changes a graph of 40 nodes",
    await inFormula(endings.map((end) => forty + end)),
    " ms",
    "< 16.7",
  );
  const large = `f = ${sum(190, (i) => `tanh(w${i} * x${i})`)}`;
  report("the same at 950 nodes", await inFormula(endings.map((end) => large + end)), " ms", "< 100");
  const pastes = endings.map((_, i) => `dW3 = [[0.1, 0.2, 0.${i}]] db3 = [0.5]`);
  report(
    "a keystroke in pasted gradients",
    await inLab({ lesson: "code" }, typeEach, [".printed", pastes]),
    " ms",
    "< 100",
  );

  for (const [name, little, much] of await inLab({ lesson: "textbook" }, growth)) {
    report(
      `${name}: ten times the work costs`,
      much / little,
      "×",
      "< 10",
      `${little.toFixed(1)} ms, then ${much.toFixed(1)} ms`,
    );
  }
}
