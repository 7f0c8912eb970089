// What a derivative means: the cost along one parameter, with its tangent; and the gradient check.
import { html, nothing, type TemplateResult } from "lit-html";
import { live } from "lit-html/directives/live.js";
import type { GradientCheck } from "../../generated/core.js";
import { perLab } from "../../lab/lab.js";
import { fixed, whole } from "../../wording/numbers.js";
import { textOf, toggle } from "../controls/fields.js";
import type { Scene } from "../screen.js";
import { shareOf } from "./canvas.js";
import { chart, LEFT, type Line, RIGHT } from "./chart.js";
import { heading, scroller } from "./parts.js";

/** A drag belongs to one scene: another update or parameter starts afresh. */
const dragOf = perLab<{ value?: number }>(() => ({}));
const checkOf = perLab(() => ({ isOpen: false }));

function check({ engine, words, maths }: Scene): TemplateResult {
  const { lines, passes } = engine.gradientCheck();
  const say = words.slope;
  const row = ([gradient, measured, agreement]: GradientCheck["lines"][number]): TemplateResult =>
    html`<tr data-spot=${gradient.spot ?? nothing}><th scope="row">${maths.name(gradient)}</th><td class="backward">${fixed(gradient.value, 7)}</td>
      <td>${fixed(measured, 7)}</td><td class=${agreement === "differs" ? "wrong" : "quiet"}>${say.agreements[agreement]}</td></tr>`;
  const table = html`<table class="check"><thead><tr><td></td><th>${say.backprop}</th><th>${say.measured}</th><td></td></tr></thead><tbody>${lines.map(row)}</tbody></table>`;
  return html`${scroller(say.check, table)}<p class="quiet small">${say.passes(whole(passes[0]), whole(passes[1]))}</p>`;
}

export function slope(scene: Scene, size: { width: number; height: number }, tools: TemplateResult): TemplateResult {
  const { lab, words, maths, sheet, digits } = scene;
  const [drag, state, say] = [dragOf(scene), checkOf(lab), words.slope];
  const { curve, tangent, here, stepped, moved, changes } = scene.engine.slice(drag.value);
  const [low, high] = [curve[0]?.[0] ?? 0, curve.at(-1)?.[0] ?? 1];
  const lines: Line[] = [
    { points: curve, colour: "forward" },
    { points: tangent, colour: "backward", width: 1.5, dash: 5 },
    { points: [moved], colour: "ink", dot: 5.5 },
    { points: [here], colour: "forward", dot: 4 },
    { points: [stepped], colour: "new", dot: 4 },
  ];
  const onPointer = (event: PointerEvent): void => {
    const share = (shareOf(event, event.target as Element)[0] * size.width - LEFT) / (size.width - LEFT - RIGHT);
    if (event.buttons) lab.set(drag, { value: low + Math.max(0, Math.min(1, share)) * (high - low) });
  };
  const text = say.changes(...(changes.map((change) => fixed(change, digits)) as [string, string, string]));
  const [x, y] = [
    { name: maths.spoken.name(sheet.chosen.parameter), covers: [] },
    { name: words.cost.cost, covers: [0] },
  ];
  return html`${heading(say.title(maths.name(sheet.chosen.parameter)), nothing, tools)}
    <div class="clickable" @pointerdown=${onPointer} @pointermove=${onPointer}>${chart({ ...size, x, y, lines, summary: `${say.key}. ${text}` })}</div>
    <input class="mover" type="range" aria-label=${say.move} aria-valuetext=${text} min=${low} max=${high} step=${(high - low) / 300} .value=${live(String(moved[0]))}
      @input=${(event: Event) => lab.set(drag, { value: Number(textOf(event)) })}>
    <p class="quiet small">${say.key}</p><p>${text}</p>
    ${toggle(say.check, state.isOpen, () => lab.set(state, { isOpen: !state.isOpen }))}
    ${state.isOpen && !lab.player.isPlaying ? check(scene) : nothing}`;
}
