// A made-up survey, and the ways of giving it to a lab.
import { host, press, ready } from "../support.js";

export const PEOPLE = Array.from({ length: 30 }, (_, i) => ({
  email: `person${(i * 37) % 101}@hidden.example`,
  hours: ((i * 7) % 11) + 0.5,
  room: [101, 205, 310][i % 3],
  colour: ["red", "blue", "green", "blue"][i % 4],
  passed: (i * 7) % 11 > 4 ? "yes" : "no",
}));

/** Its names are in line 1, so person `i` is in line `i + 2`. */
export const SURVEY = [Object.keys(PEOPLE[0]), ...PEOPLE.map(Object.values)].map((row) => row.join(",")).join("\n");

export const dataset = (lab) => lab.evaluate((element) => element.trainer.dataset());

export function upload(lab, name, content, label = "Choose a file") {
  return lab.getByLabel(label).setInputFiles({ name, mimeType: "text/plain", buffer: Buffer.from(content) });
}

/** A playground that the browser keeps, with its drawer open. */
export async function keptPlayground(page, inner = "") {
  const lab = await ready(await host(page, `<backprop-lab lesson="playground" remember>${inner}</backprop-lab>`));
  await press(lab, "Your table");
  return lab;
}
