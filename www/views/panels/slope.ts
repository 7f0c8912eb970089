// What a derivative means: the cost along one parameter, with its tangent; and the gradient check.
import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import type { CheckedGradient } from "../../generated/core.js";
import { adjust } from "../../lab/commands.js";
import { textOf, toggle } from "../controls/fields.js";
import { mark } from "../controls/marks.js";
import type { Screen } from "../screen.js";
import { shareOf } from "./canvas.js";
import { chart, LEFT, type Line, RIGHT, type Size } from "./chart.js";
import { heading, scroller } from "./parts.js";

function check({ facts, words, maths, format }: Screen): TemplateResult {
  const { lines, passes, passesForAll } = facts.gradientCheck;
  const say = words.slope;
  const row = ({ gradient, measured, agreement }: CheckedGradient): TemplateResult =>
    html`<tr ${mark(gradient.quantity)}>
      <th scope="row">${maths.name(gradient)}</th>
      <td class="backward">${format.fixed(gradient.value, 7)}</td>
      <td>${format.fixed(measured, 7)}</td>
      <td class=${agreement === "differs" ? "wrong" : "quiet"}>${say.agreements[agreement]}</td>
    </tr>`;
  const table = html`<table class="check">
    <thead><tr><td></td><th>${say.backprop}</th><th>${say.measured}</th><td></td></tr></thead>
    <tbody>${lines.map(row)}</tbody>
  </table>`;
  return html`${scroller(say.check, table)}<p class="quiet small">${say.passes(format.whole(passes), format.whole(passesForAll))}</p>`;
}

export function slope(screen: Screen, size: Size, tools: TemplateResult): TemplateResult {
  const { words, maths, facts, ui, dispatch } = screen;
  const say = words.slope;
  const { curve, tangent, here, stepped, moved, shift, predictedChange, trueChange } = facts.slice(ui.draggedTo);
  const low = curve[0]?.[0] ?? 0;
  const high = curve.at(-1)?.[0] ?? 1;
  const lines: Line[] = [
    { points: curve, colour: "forward" },
    { points: tangent, colour: "backward", width: 1.5, dash: 5 },
    { points: [moved], colour: "ink", dot: 5.5 },
    { points: [here], colour: "forward", dot: 4 },
    { points: [stepped], colour: "new", dot: 4 },
  ];
  const drag = (draggedTo: number): void => dispatch(adjust({ draggedTo }));
  const onPointer = (event: PointerEvent): void => {
    const across = shareOf(event, event.target as Element).across * size.width;
    const share = (across - LEFT) / (size.width - LEFT - RIGHT);
    if (event.buttons) drag(low + Math.max(0, Math.min(1, share)) * (high - low));
  };
  const parameter = facts.report.chosen.before;
  const text = say.changes(screen.fixed(shift), screen.fixed(predictedChange), screen.fixed(trueChange));
  const x = { name: maths.spoken.name(parameter), covers: [] };
  const y = { name: words.cost.cost, covers: [0] };
  const isOpen = ui.isGradientCheckOpen;
  return html`${heading(say.title(maths.name(parameter)), nothing, tools)}
    <div class="clickable" @pointerdown=${onPointer} @pointermove=${onPointer}>
      ${chart({ ...size, format: screen.format, x, y, lines, summary: `${say.key}. ${text}` })}
    </div>
    <input class="mover" type="range" aria-label=${say.move} aria-valuetext=${text} min=${low} max=${high}
      step=${(high - low) / 300} .value=${live(String(moved[0]))} @input=${(event: Event) => drag(Number(textOf(event)))}>
    <p class="quiet small">${say.key}</p><p>${text}</p>
    ${toggle(say.check, isOpen, () => dispatch(adjust({ isGradientCheckOpen: !isOpen })))}
    ${isOpen && !screen.isPlaying ? check(screen) : nothing}`;
}
