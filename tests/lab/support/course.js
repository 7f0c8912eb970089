// The course as a reader meets it: a section's text in each language, and its own links run on its own labs.
import assert from "node:assert/strict";
import { readCourse } from "../../../tools/course/read.js";
import { input } from "../../../www/api/errors.js";
import { createState } from "../../../www/api/state.js";
import { camelCase, parsed } from "../../../www/element/options.js";
import { followLink } from "../../../www/element/text-link.js";
import { configKeys } from "../../../www/generated/core.js";
import { Lab } from "../../../www/lab/lab.js";
import { format } from "../../../www/wording/en/locale.js";
import { LANGUAGES } from "../../../www/wording/index.js";

export const COURSE = readCourse();

export const wordsIn = (language) => LANGUAGES.find(({ tag }) => tag === language);

/** With English decimal signs, so that the numbers of all languages can be compared. */
export function sectionsIn(language) {
  const { format } = wordsIn(language);
  const plain = (html) =>
    html.replace(/<[^>]*>|(\d[\d.,]*\d)/g, (tag, number) => (number ? format.fromPlain(number) : tag));
  const sections = COURSE[language].parts.flatMap((part) => part.sections);
  return sections.map((section) => ({ ...section, prose: section.prose.map(plain) }));
}

export const htmlOf = ({ prose }) => prose.join("");
export const matches = (text, pattern) => [...text.matchAll(pattern)].map((match) => match[1]);
export const hashesOf = (section) =>
  matches(htmlOf(section), /href="#([^"]*)"/g).map((hash) => hash.replaceAll("&amp;", "&"));
export const experimentsOf = (section) => hashesOf(section).filter((hash) => hash.startsWith("lab="));

/** As they are printed, without their signs. */
export function numbersOf(section) {
  return matches(htmlOf(section).replace(/<[^>]*>/g, " "), /(\d+(?:,\d{3})*(?:\.\d+)?)/g);
}

export function configOf({ html }) {
  const attributes = [...html.matchAll(/([\w-]+)=(["'])(.*?)\2/g)].map(([, name, , text]) => [camelCase(name), text]);
  const keys = attributes.filter(([key]) => configKeys().includes(key));
  return Object.fromEntries(keys.map(([key, text]) => [key, parsed(key, text)]));
}

/** A lab whose frames come as fast as they can be worked. */
function openLab(config) {
  let onFrame = null;
  let time = 0;
  const animation = {
    request(next) {
      onFrame = next;
      return 1;
    },
    cancel(request) {
      if (request) onFrame = null;
    },
    prefersStill: () => true,
  };
  const lab = new Lab({ ...createState(config), home: null }, animation, () => {});
  const finish = () => {
    while (lab.player.isPlaying) {
      time += 100;
      onFrame(time);
    }
  };
  return { lab, finish };
}

/** Where a lab stands. `coming` is the update that it would make next, and `first` the first of its run. */
function outcomeOf(lab) {
  if (lab.facts.graph) return lab.facts.graph;
  const { run } = lab.document;
  const { overview, report, health, results } = lab.facts;
  const copy = run.copy();
  const coming = copy.step();
  copy.seek(input("step", 0));
  const first = copy.step();
  copy.free();
  const predict = (...rows) => run.predict(input("rows", rows)).map(([output]) => output);
  return { ...run.evaluate(), layers: run.parameters(), overview, report, health, results, coming, first, predict };
}

/** Each link is clicked on a lab that has been meddled with, because the text must hold all the same. */
export function readSection(id) {
  const editions = Object.keys(COURSE).map((language) => sectionsIn(language).find((section) => section.id === id));
  const [section] = editions;
  const tried = experimentsOf(section).map((hash) => {
    const link = new URLSearchParams(hash);
    const config = configOf(section.labs.find((lab) => lab.id === link.get("lab")));
    const { lab, finish } = openLab(config);
    const meddling = lab.facts.graph ? { formula: "x * x" } : { rate: 0.0123, init: { normal: 0.3 } };
    lab.execute({ type: "configure", changes: meddling, at: "this-step" });
    lab.execute({ type: "step" });
    followLink(lab, link, { config, saved: null });
    finish();
    assert.equal(lab.ui.error, null);
    return outcomeOf(lab);
  });

  /** The text has this number, to these decimals, in every language. */
  const says = (value, decimals) => {
    const size = Math.abs(value);
    const printed =
      decimals !== undefined
        ? size.toFixed(decimals)
        : Number.isInteger(size)
          ? format.whole(size)
          : format.short(size);
    for (const edition of editions) assert.ok(numbersOf(edition).includes(printed), `#${id} does not say ${printed}`);
  };
  return { tried, says, opened: section.labs.map((lab) => outcomeOf(openLab(configOf(lab)).lab)) };
}
