// The error against one parameter: its tangent, its slope, and the step that goes against the slope.
import { html, nothing, svg, type TemplateResult } from "lit";
import { DERIVATIVES, UPDATE } from "../../api/state.js";
import type { Quantity, Tangent } from "../../generated/core.js";
import { mark } from "../controls/marks.js";
import type { Drawn } from "../panels/parts.js";
import type { Screen } from "../screen.js";
import { Frame, type Point } from "./frame.js";
import { handle, heldWindow } from "./handle.js";
import { digits, Labels, numberText, plain, symbol } from "./labels.js";
import { exitArrow, tangentEnds } from "./marks.js";

/** A step of fewer pixels than this ends behind the dot that it starts from. */
const HIDDEN = 3;

const onAxis = ([x]: Point): Point => [x, 0];

function step(
  screen: Screen,
  frame: Frame,
  labels: Labels,
  { here, parameter }: Tangent,
  stepped: Point,
): TemplateResult {
  const say = screen.words.pictures.tangent;
  const text = screen.overview.parameterCount === 1 ? say.after : say.ownStep;
  const bar = svg`<path class="stride new" d=${frame.line([onAxis(here), onAxis(stepped)])}/>`;
  if (frame.holds(stepped)) {
    const isHidden = Math.abs(frame.place(stepped)[0] - frame.place(here)[0]) < HIDDEN;
    return svg`<path class="drop" d=${frame.line([stepped, onAxis(stepped)])}/>${bar}
      ${frame.dot(stepped, "new stepped")}${isHidden ? nothing : labels.add(stepped, "new", text)}`;
  }
  const { at, arrow } = exitArrow(frame, onAxis(here), onAxis(stepped), "new");
  const value = ` = ${numberText(screen, stepped[0])}`;
  const content = svg`${say.to} ${symbol(parameter.symbol)}${digits(value)}`;
  return svg`${bar}${arrow}${labels.add(at, "new", `${say.to} ${plain(parameter.symbol)}${value}`, content)}`;
}

export function tangent(screen: Screen, width: number): Drawn {
  const { words, facts, phase } = screen;
  const say = words.pictures.tangent;
  const picture = facts.pictures.tangent(heldWindow(screen, "tangent"));
  const { curve, here, parameter, slope } = picture;
  const stepped = phase >= UPDATE ? picture.stepped : null;
  const frame = new Frame(screen.format, picture.window, width);
  const ends = tangentEnds(frame, here, slope.value);
  const labels = new Labels(frame)
    .avoidLine(curve)
    .avoidLine(ends)
    .avoid(stepped ? [here, stepped] : [here], 9);

  const quantity = parameter.quantity as Quantity;
  const name = screen.maths.spoken.name(parameter);
  const slopeText = phase >= DERIVATIVES ? numberText(screen, slope.value) : "?";
  const height = picture.isError ? words.pictures.error : words.cost.cost;
  const slopeMarks = svg`<g ${mark(quantity)}><path class="line touching backward" d=${frame.line(ends)}/>
    ${labels.add(here, "backward", `${say.slope} ${slopeText}`, svg`${say.slope} ${digits(slopeText)}`)}</g>`;
  const grip = handle(screen, frame, {
    picture: "tangent",
    at: here,
    name,
    value: numberText(screen, here[0]),
    isOnCurve: true,
    move: ([value]) => ({ type: "set-number", quantity, row: facts.report.row, value }),
  });
  const [value, cost] = here.map((number) => numberText(screen, number)) as [string, string];
  const summary = say.summary(height, name, value, cost, slopeText, stepped && numberText(screen, stepped[0]));
  const isBias = quantity.kind === "parameter" && quantity.input === null;
  const names: [unknown, unknown] = [
    svg`${isBias ? words.pictures.bias : words.pictures.weight} ${symbol(parameter.symbol)}`,
    svg`${height} ${symbol(slope.symbol)}`,
  ];
  return html`${frame.draw(
    { names, summary, hasControls: true },
    svg`<path class="line graph forward" d=${frame.line(curve)}/>
      <path class="drop" d=${frame.line([here, onAxis(here)])}/>
      ${phase >= DERIVATIVES ? slopeMarks : nothing}
      ${stepped ? step(screen, frame, labels, picture, stepped) : nothing}
      ${grip}`,
  )}`;
}
