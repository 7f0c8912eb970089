// What each hidden unit adds to the output, over the one input, and the sum of them all.
import { html, nothing, svg, type TemplateResult } from "lit";
import type { Contribution } from "../../generated/core.js";
import { mark } from "../controls/marks.js";
import type { Drawn } from "../panels/parts.js";
import type { Screen } from "../screen.js";
import { Frame, type Point } from "./frame.js";
import { Labels, plain, symbol } from "./labels.js";
import { absent, caption } from "./marks.js";

/** Up to this many units, each has a colour and a name. */
const NAMED = 5;
/** As a share of the picture's height. */
const APART = 0.06;

export function contributions(screen: Screen, width: number): Drawn {
  const { words, facts, format } = screen;
  const say = words.pictures.contributions;
  const picture = facts.pictures.contributions();
  if (!picture) return absent(say.needs);
  const { units, bias, sum } = picture;
  const frame = new Frame(format, picture.window, width);
  const isNamed = units.length <= NAMED;
  const parts = units.map((unit, place): [Contribution, string] => [
    unit,
    isNamed ? `unit class-${place + 1}` : "unit",
  ]);
  if (bias) parts.push([bias, "constant quiet"]);
  parts.push([sum, "sum forward"]);

  const line = ([{ quantity, values }, kind]: [Contribution, string]): TemplateResult =>
    svg`<path class="line ${kind}" ${mark(quantity)} d=${frame.line(frame.across(values))}/>`;
  const labels = new Labels(frame);
  const label = ([{ factors, values }, kind]: [Contribution, string]): Drawn => {
    // A line is named where it is furthest from the others, if that is far enough to tell which is meant.
    const others = parts.map(([part]) => part.values).filter((other) => other !== values);
    const room = values.map((value, at) => Math.min(...others.map((other) => Math.abs((other[at] as number) - value))));
    const places = [0.06, 0.28, 0.5, 0.72, 0.94].map((share) => Math.round(share * (values.length - 1)));
    const at = places.reduce((best, place) => ((room[place] as number) > (room[best] as number) ? place : best));
    if ((room[at] as number) < APART * (frame.window.top - frame.window.bottom)) return nothing;
    const point = frame.across(values)[at] as Point;
    return labels.add(point, kind, factors.map(plain).join(""), factors.map(symbol), [
      [0, -0.6],
      [0, 0.6],
    ]);
  };
  for (const [{ values }] of isNamed ? parts : []) labels.avoidLine(frame.across(values));
  const drawing = frame.draw(
    {
      names: [svg`${words.pictures.input} ${symbol(picture.input)}`, say.height],
      summary: say.summary(format.whole(units.length)),
    },
    svg`${parts.map(line)}${parts.slice(isNamed ? 0 : units.length).map(label)}`,
  );
  return html`${drawing}${caption(say.key(!!bias))}`;
}
