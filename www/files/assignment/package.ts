// What students are given: one page, or that page in a SCORM 1.2 package. The assignment opens again from either.
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import type { Assignment } from "../../api/assignment.js";
import { LabError } from "../../api/errors.js";
import { taskId } from "../../generated/core.js";
import type { Words } from "../../wording/index.js";
import { escapeHtml, inlineJson, pageAround } from "../page.js";
import { readAssignment, writeAssignment } from "./formats.js";

const IN_PACKAGE = "assignment.json";
/** In bytes. A page is far smaller. */
export const LARGEST_FILE = 30e6;

export function titleOf({ title }: { title: string }, words: Words): string {
  return title || words.assignment.untitled;
}

export async function isZip(file: Blob): Promise<boolean> {
  return (await file.slice(0, 4).text()) === "PK\x03\x04";
}

export function studentPage(script: string, assignment: Assignment, words: Words, isScorm = false): string {
  const inside = `${inlineJson(writeAssignment(assignment))}<p>${escapeHtml(words.noScript)}</p>`;
  const element = `<backprop-assignment${isScorm ? " scorm" : ""}>${inside}</backprop-assignment>`;
  return pageAround(element, script, titleOf(assignment, words), words.tag);
}

function manifest(assignment: Assignment, words: Words): string {
  const title = escapeHtml(titleOf(assignment, words).replace(/[\p{Cc}\ufffe\uffff]/gu, " "));
  return `<?xml version="1.0" encoding="UTF-8"?>
<manifest identifier="backprop-lab-${taskId(assignment)}" version="1"
  xmlns="http://www.imsproject.org/xsd/imscp_rootv1p1p2" xmlns:adlcp="http://www.adlnet.org/xsd/adlcp_rootv1p2">
  <metadata><schema>ADL SCORM</schema><schemaversion>1.2</schemaversion></metadata>
  <organizations default="course">
    <organization identifier="course">
      <title>${title}</title>
      <item identifier="homework" identifierref="page" isvisible="true"><title>${title}</title></item>
    </organization>
  </organizations>
  <resources>
    <resource identifier="page" type="webcontent" adlcp:scormtype="sco" href="index.html">
      <file href="index.html"/>
      <file href="${IN_PACKAGE}"/>
    </resource>
  </resources>
</manifest>
`;
}

/** Most of the script is compressed already, and deflating it again would hold the page up. */
export function scormPackage(script: string, assignment: Assignment, words: Words): Blob {
  const files = {
    "imsmanifest.xml": strToU8(manifest(assignment, words)),
    "index.html": strToU8(studentPage(script, assignment, words, true)),
    [IN_PACKAGE]: strToU8(writeAssignment(assignment)),
  };
  return new Blob([zipSync(files, { level: 0 }) as Uint8Array<ArrayBuffer>]);
}

function inPackage(bytes: Uint8Array): string {
  try {
    const files = unzipSync(bytes, { filter: (file) => file.name === IN_PACKAGE && file.originalSize < LARGEST_FILE });
    return strFromU8(files[IN_PACKAGE] ?? new Uint8Array());
  } catch {
    return "";
  }
}

/** From its own file, the student's page or the package. */
export async function openAssignment(file: Blob): Promise<Assignment> {
  if (file.size > LARGEST_FILE) throw new LabError({ code: "not-assignment" });
  if (await isZip(file)) return readAssignment(inPackage(new Uint8Array(await file.arrayBuffer())));
  const text = await file.text();
  return readAssignment(/<backprop-assignment[^>]*><script[^>]*>([^<]*)</.exec(text)?.[1] ?? text);
}
