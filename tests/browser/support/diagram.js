// Reads a detailed diagram as the eye does: where its text, nodes and lines are on the screen. It runs in the page.

export function readDiagram(lab) {
  const svg = lab.shadowRoot.querySelector("svg.network");
  const all = (selector, within = svg) => [...within.querySelectorAll(selector)];
  const frame = svg.getBoundingClientRect();
  const scale = svg.getScreenCTM().a;
  /** A line of text has empty room above and below its ink. */
  const inkOf = (text) => {
    const { left, right, top, bottom } = text.getBoundingClientRect();
    return { left, right, top: top + 3 * scale, bottom: bottom - 3 * scale };
  };
  const pointsOf = (path) => {
    const length = path.getTotalLength();
    const toScreen = path.getScreenCTM();
    const count = Math.ceil(length / 4);
    return Array.from({ length: count + 1 }, (_, i) =>
      path.getPointAtLength((length * i) / count).matrixTransform(toScreen),
    );
  };
  const distance = (inks, points) => {
    const from = ({ left, right, top, bottom }, { x, y }) =>
      Math.hypot(Math.max(left - x, x - right, 0), Math.max(top - y, y - bottom, 0));
    return Math.min(...inks.flatMap((ink) => points.map((point) => from(ink, point)))) / scale;
  };
  const touch = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

  const handles = all(".handle").map((handle) => ({
    name: handle.dataset.quantity,
    text: handle.textContent,
    inks: all("text", handle).map(inkOf),
    isInNode: !!handle.closest(".unit"),
  }));
  const nodes = all(".node").map((node) => node.getBoundingClientRect());
  const lines = all(".edge").map((edge) => ({ name: edge.dataset.quantity, points: pointsOf(edge.lastElementChild) }));
  const faults = [];
  for (const [place, { name, inks, isInNode }] of handles.entries()) {
    const hits = (box) => inks.some((ink) => touch(ink, box));
    const isInside = (ink) =>
      ink.left >= frame.left && ink.right <= frame.right && ink.top >= frame.top && ink.bottom <= frame.bottom;
    if (!inks.every(isInside)) faults.push(`${name} is cut off`);
    if (nodes.filter(hits).length !== Number(isInNode)) faults.push(`${name} is on a node`);
    for (const other of handles.slice(0, place)) if (other.inks.some(hits)) faults.push(`${name} is on ${other.name}`);
    if (isInNode) continue;
    const own = lines.find((line) => line.name === name);
    const near = own ? distance(inks, own.points) : 0;
    if (near > 16) faults.push(`${name} is far from its line`);
    const rivals = lines.filter((line) => line !== own && distance(inks, line.points) <= (own ? near + 4 : 0));
    for (const rival of rivals) faults.push(`${name} is by the line of ${rival.name}`);
  }
  for (const { name, points } of lines) {
    const isWithin = ({ left, right, top, bottom }) =>
      points.some(({ x, y }) => x > left + 6 && x < right - 6 && y > top + 6 && y < bottom - 6);
    if (nodes.some(isWithin)) faults.push(`the line of ${name} crosses a node`);
  }
  if (scale < 0.79) faults.push(`it is drawn at a scale of ${scale}`);
  if (frame.right > lab.getBoundingClientRect().right) faults.push("it is wider than its lab");
  return {
    faults,
    lines: lines.map(({ name }) => name),
    texts: Object.fromEntries(handles.map(({ name, text }) => [name, text])),
    middles: nodes.map(({ x, y, width, height }) => [Math.round(x + width / 2), Math.round(y + height / 2)]),
  };
}
