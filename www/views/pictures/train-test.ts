// The cost of the training rows and of the test rows, epoch by epoch, and where the test cost was least.
import { html, nothing, svg } from "lit";
import type { Drawn } from "../panels/parts.js";
import type { Screen } from "../screen.js";
import { Frame, type Point } from "./frame.js";
import { digits, Labels } from "./labels.js";
import { absent, caption } from "./marks.js";

/** The first costs would flatten all the others, so this share of the run may pass above the chart. */
const EARLY = 0.05;
/** The least test cost is marked once the cost has risen by this factor. */
const RISE = 1.1;

/** A round number times a power of ten. */
function roundedUp(value: number, factors: number[]): number {
  const power = 10 ** Math.floor(Math.log10(value));
  return power * (factors.find((factor) => factor * power >= value) ?? 10);
}

export function trainTest(screen: Screen, width: number): Drawn {
  const { words, facts, display, format } = screen;
  const say = words.pictures.trainTest;
  const { results } = facts;
  if (!results.test) return absent(say.needs);
  const { past, before, test: tests } = facts.curve("epochs");
  const [epoch = 0] = before ?? [];
  const trainNow: Point = [epoch, results.train.cost];
  const testNow: Point = [epoch, results.test.cost];
  const train = [...past, trainNow];
  const test = [...tests.filter(([at]) => at < epoch), testNow];
  const highest = Math.max(...[...train, ...test].filter(([at]) => at >= EARLY * epoch).map(([, cost]) => cost));
  const right = Math.max(epoch, Math.min(display.epochs || Infinity, roundedUp(Math.max(100, epoch + 1), [1, 5])));
  const frame = new Frame(
    format,
    { left: 0, right, bottom: 0, top: roundedUp(1.15 * highest || 1, [1, 1.2, 1.5, 2, 3, 4, 6, 8]) },
    width,
  );

  const sparse = [...train, ...test].filter((_, place, all) => place % Math.ceil(all.length / 150) === 0);
  const labels = new Labels(frame).avoid(sparse, 3).avoid([trainNow, testNow]);
  const named = (point: Point, kind: string, name: string): unknown => {
    const cost = screen.fixed(point[1]);
    return svg`${frame.dot(point, kind, 4)}${labels.add(point, kind, `${name} ${cost}`, svg`${name} ${digits(cost)}`)}`;
  };
  const least = test.reduce((best, point) => (point[1] < best[1] ? point : best));
  const hasRisen = testNow[1] > RISE * least[1];
  const leastEpoch = format.whole(least[0]);
  const summary = say.summary(screen.fixed(trainNow[1]), screen.fixed(testNow[1]), hasRisen ? leastEpoch : null);
  const drawing = frame.draw(
    { names: [words.cost.epoch, words.cost.cost], summary },
    svg`<path class="line training forward" d=${frame.line(train)}/>
      <path class="line testing" d=${frame.line(test)}/>
      ${named(testNow, "", say.test)}${named(trainNow, "forward", say.train)}
      ${hasRisen ? svg`<path class="drop least" d=${frame.line([least, [least[0], 0]])}/>${frame.dot(least, "quiet", 3.5)}` : nothing}`,
  );
  const advice = hasRisen && display.controls.includes("l2") ? say.remedy : "";
  return html`${drawing}${caption(hasRisen ? say.least(leastEpoch) : say.key)}${caption(screen.hasPenalty ? say.penalty : advice)}`;
}
