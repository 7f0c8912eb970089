// One unit's activation and its slope, with the tangent at the z that the unit has now.
import { html, nothing, svg } from "lit";
import type { Quantity } from "../../generated/core.js";
import type { Edit } from "../../lab/commands.js";
import { mark } from "../controls/marks.js";
import { type Drawn, scroller } from "../panels/parts.js";
import type { Screen } from "../screen.js";
import { Frame, type Point } from "./frame.js";
import { handle, heldWindow } from "./handle.js";
import { digits, Labels, numberText, plain, symbol } from "./labels.js";
import { absent, caption, tangentEnds } from "./marks.js";
import { equationLines } from "./rule.js";

export function neuron(screen: Screen, width: number): Drawn {
  const { words, facts, maths } = screen;
  const say = words.pictures.neuron;
  const picture = facts.pictures.neuron(heldWindow(screen, "neuron"));
  if (!picture) return absent(say.needs);
  const { outputs, slopes, z, a, slope, bias, biasSign } = picture;
  const frame = new Frame(screen.format, picture.window, width);
  const here: Point = [z.value, a.value];
  const onSlope: Point = [z.value, slope.left.value];
  const ends = tangentEnds(frame, here, slope.left.value);
  const labels = new Labels(frame).avoidLine(outputs).avoidLine(slopes).avoidLine(ends).avoid([here, onSlope], 9);
  const [zText = "", aText = "", slopeText = ""] = [z, a, slope.left].map(({ value }) => numberText(screen, value));
  const slopeWord = words.pictures.tangent.slope;

  const move = ([to]: Point): Edit => {
    const value = Number(((bias?.value ?? 0) + biasSign * (to - z.value)).toPrecision(12));
    return { type: "set-number", quantity: bias?.quantity as Quantity, value };
  };
  const grip = { picture: "neuron", at: here, name: maths.spoken.name(z), value: zText, isOnCurve: true, move };
  const name = words.activations[picture.activation];
  const drawing = frame.draw(
    {
      names: [svg`${say.sum} ${symbol(z.symbol)}`, say.height(name)],
      summary: say.summary(name, zText, aText, slopeText),
      hasControls: !!bias,
    },
    svg`<path class="drop" d=${frame.line([here, onSlope, [z.value, frame.window.bottom]])}/>
      <path class="line slopes backward" d=${frame.line(slopes)}/>
      <path class="line graph forward" d=${frame.line(outputs)}/>
      <path class="line touching backward" d=${frame.line(ends)}/>
      ${frame.dot(onSlope, "backward", 4)}
      <g ${mark(a.quantity)}>
        ${labels.add(here, "forward", `${plain(a.symbol)} = ${aText}`, svg`${symbol(a.symbol)}${digits(` = ${aText}`)}`, [[-1, -1]])}</g>
      ${labels.add(onSlope, "backward", `${slopeWord} ${slopeText}`, svg`${slopeWord} ${digits(slopeText)}`)}
      ${bias ? handle(screen, frame, grip) : frame.dot(here, "")}`,
  );
  return html`${drawing}${scroller(slopeWord, equationLines(screen, slope, true))}
    ${bias ? caption(say.drag(maths.name(z), maths.name(bias))) : nothing}`;
}
