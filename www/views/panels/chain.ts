// The arithmetic behind the number in question: the forward formulas, the hubs, or one parameter's whole chain.
import { html, nothing, type TemplateResult } from "lit-html";
import type { ChainPath, Equation } from "../../generated/core.js";
import { DERIVATIVES, HUBS, type Topic, UPDATE } from "../../lab/phases.js";
import { fixed, whole } from "../../wording/numbers.js";
import { toggle } from "../controls/fields.js";
import type { Scene } from "../screen.js";
import { average } from "./average.js";
import type { Drawn } from "./index.js";
import { heading, scroller } from "./parts.js";
import { picker } from "./picker.js";
import { FEW_ROWS } from "./rows.js";

/** Of paths with more factors than this, only the largest is written with its symbols. */
const LONG_PATH = 7;

export function chain(scene: Scene, width: number): Drawn {
  const { lab, look, phase, words } = scene;
  if (!scene.has("phases") && !look.chosen && look.row === undefined) {
    return html`<p class="quiet">${words.chain.hint(scene.noun.any)}
      <button class="link" @click=${() => lab.ask("weight 0 0 0")}>${words.chain.open}</button></p>`;
  }
  const topics = { forward: forward, hubs: backward, chain: ofParameter };
  if (scene.isPrinting) return html`${Object.values(topics).map((topic) => topic(scene, width))}`;
  const { matrices } = scene.sheet;
  const topic: Topic = lab.reveal.topic ?? (phase < HUBS ? "forward" : phase === HUBS || matrices ? "hubs" : "chain");
  return topics[topic](scene, width);
}

function digitsToggle({ lab, words, digits }: Scene): TemplateResult {
  return toggle(words.moreDigits, digits > 4, () => lab.show({ digits: digits > 4 ? 4 : 9 }));
}

function equations(scene: Scene, title: string, note: string, list: Equation[]): TemplateResult {
  const { maths } = scene;
  const line = (equation: Equation): TemplateResult => {
    const { left, right } = equation;
    const isRevealed = scene.isRevealed(left);
    if (!left.grid) return html`<li>${maths.equation(equation, isRevealed)}</li>`;
    const shapes = maths.both((printer) =>
      printer.pen.row([
        printer.formula({ op: "term", of: left }, "shapes"),
        printer.pen.operator("="),
        printer.formula(right, "shapes"),
      ]),
    );
    return html`<li>${maths.equation(equation, isRevealed)} <span class="quiet shapes">${shapes}</span></li>`;
  };
  return html`${heading(title, note, digitsToggle(scene))}${scroller(title, html`<ul class="equations">${list.map(line)}</ul>`)}`;
}

function forward(scene: Scene): TemplateResult {
  const { sheet, words } = scene;
  const list = [...(sheet.matrices?.[0] ?? sheet.forward), sheet.error];
  return equations(scene, words.chain.forward, sheet.matrices ? words.chain.matrixNote : words.chain.forwardNote, list);
}

function backward(scene: Scene): TemplateResult {
  const { sheet, words } = scene;
  return equations(
    scene,
    words.chain.backward,
    sheet.matrices ? words.chain.matrixBackNote : words.chain.backwardNote,
    sheet.matrices?.[1] ?? sheet.hubs,
  );
}

/** Each factor is a column: its symbol, its formula, its number. Columns wrap where they must. */
function pathColumns(scene: Scene, path: ChainPath, lead: TemplateResult, sign: string): TemplateResult {
  const { maths, sheet } = scene;
  const isRevealed = scene.phase >= DERIVATIVES;
  const column = (kind: string, [top, middle, bottom]: unknown[]): TemplateResult =>
    html`<span class="factor ${kind}"><span>${top}</span><span>${middle}</span><span>${bottom}</span></span>`;
  const signs = (sign: string, kind: string): TemplateResult =>
    column(
      `sign ${kind}`,
      [sign, sign, sign].map((text, i) => html`<span aria-hidden=${i > 0}>${text}</span>`),
    );
  const last = path.factors.length - 1;
  const relation = maths.seen.relation([path.product, ...path.factors.map(({ left }) => left.value)]);
  const product = html`${relation} <b class="number backward">${isRevealed ? fixed(path.product, scene.digits) : "?"}</b>`;
  const factors = path.factors.map(({ left, right }, i) => {
    const kind = i < last && sheet.chosen.chain.paths.length === 1 ? "in-hub" : "";
    const number = html`<span class="number">${isRevealed ? fixed(left.value, scene.digits) : "?"}</span>`;
    return html`<span class="link-of-chain">${i ? signs("×", kind) : nothing}${column(kind, [maths.name(left, true), maths.both((printer) => printer.factor(right)), number])}${i === last ? html`<span class="result">${product}</span>` : nothing}</span>`;
  });
  if (sign === "+" && last >= LONG_PATH) {
    const numbers = { op: "times" as const, of: path.factors.map(({ left }) => ({ op: "term" as const, of: left })) };
    return html`<p class="small">+ ${isRevealed ? maths.formula(numbers, "numbers") : "…"} ${product}</p>`;
  }
  return html`<div class="path ${last > 3 ? "crowded" : ""} ${path.factors.some(({ left }) => left.by?.includes("^")) ? "tall" : ""}">${column("lead", [lead])}${signs(sign, "")}${factors}</div>`;
}

function total(scene: Scene): TemplateResult {
  const { maths, words, digits } = scene;
  const { derivative, paths, rest } = scene.sheet.chosen.chain;
  const values = [...paths.map(({ product }) => product), ...(rest ? [rest[1]] : [])];
  const terms = values.map((value) => ({ op: "term" as const, of: { ...derivative, value, spot: null } }));
  return html`${rest ? html`<p class="quiet">${words.chain.otherPaths(whole(rest[0]), fixed(rest[1], digits))}</p>` : nothing}
    <p>${maths.name(derivative)} = ${maths.formula({ op: "sum", of: terms }, "numbers")} ≈ <b>${scene.number(derivative)}</b></p>`;
}

function ofParameter(scene: Scene, width: number): TemplateResult {
  const { maths, words, sheet, phase, overview } = scene;
  const { parameter, chain, rule } = sheet.chosen;
  const name = maths.name(parameter);
  const isSum = chain.paths.length > 1;
  const note = isSum ? words.chain.sumNote(whole(chain.paths.length + (chain.rest?.[0] ?? 0))) : words.chain.note;
  const paths = chain.paths.map((path, i) =>
    pathColumns(
      scene,
      path,
      html`<span class=${i ? "unseen-lead" : ""}>${maths.name(chain.derivative, true)}</span>`,
      i ? "+" : "=",
    ),
  );
  const used = sheet.chosen.average?.equation.left ?? chain.derivative;
  const isPointedAt =
    overview.whole &&
    scene.has("derivatives") &&
    (overview.rows === 1 || (scene.has("rows") && overview.rows <= FEW_ROWS));
  const isFrozen = !scene.recipe.trainBiases && parameter.spot?.startsWith("bias");
  return html`
    ${heading(words.chain.title(name), note, digitsToggle(scene))}
    ${isPointedAt || overview.parameterCount <= 2 ? nothing : picker(scene)}
    ${scroller(words.chain.label, paths)}
    ${isSum && phase >= DERIVATIVES ? total(scene) : nothing}
    <p class="hub-note">${words.chain.hub(html`${maths.name(chain.hub)} = ${scene.number(chain.hub)}`, chain.hubUses)}${chain.isDownhill ? words.chain.downhill : nothing}</p>
    ${average(scene, width)}
    ${
      rule.length
        ? scroller(
            words.phases[4],
            rule.map((equation) => html`<p class="rule">${maths.equation(equation, phase >= UPDATE)}</p>`),
          )
        : nothing
    }
    ${phase >= DERIVATIVES ? html`<p class="quiet">${isFrozen ? words.chain.frozen : words.chain.meaning(name, Math.sign(used.value))}</p>` : nothing}`;
}
