// A saved state as text for an address: deflated, then in base64url.
import { LabError, tooLarge } from "../api/errors.js";
import { fromBase64, pipe, toBase64 } from "../bytes.js";
import { limitOf } from "../generated/core.js";

/** In characters. Firefox opens no longer address, and Chromium none of twice the length. */
export const LONGEST_ADDRESS = 2 ** 20;

export interface Link {
  address: URL;
  /** The part of its hash that holds the state. */
  state: string;
  /** Whether it leads to a page that is only this lab. */
  isOwnPage: boolean;
  isLocal: boolean;
}

/** A link that opens a saved state: in the embed page if the element names one, or else in the named lab on this page. */
export async function linkTo(element: HTMLElement, labName: string, saved: string): Promise<Link> {
  if (saved.length > limitOf("link-bytes")) throw tooLarge("link", "link-bytes");
  const state = `state=${await packState(saved)}`;
  const embedUrl = element.getAttribute("embed-url");
  const isOwnPage = !!embedUrl || element.hasAttribute("page");
  const address = new URL(embedUrl ?? location.href, document.baseURI.replace(/^about:.*/, "file:///"));
  address.hash = isOwnPage ? state : `lab=${encodeURIComponent(labName)}&${state}`;
  const isLocal =
    !/^https?:/.test(address.href) || /^(localhost|127\.|0\.0\.0\.0|\[::1\])|\.localhost$/.test(address.hostname);
  return { address, state, isOwnPage, isLocal };
}

async function packState(saved: string): Promise<string> {
  const bytes = (await pipe(saved, new CompressionStream("deflate"))) ?? new Uint8Array();
  return toBase64(bytes).replace(/\+/g, "-").replace(/\//g, "_").replace(/=+$/, "");
}

/** Deflate's own checksum catches a link that was cut off or damaged. */
export async function unpackState(packed: string): Promise<string> {
  const most = limitOf("link-bytes");
  let bytes: Uint8Array | null;
  try {
    bytes = await pipe(
      fromBase64(packed.replace(/-/g, "+").replace(/_/g, "/")),
      new DecompressionStream("deflate"),
      most,
    );
  } catch {
    throw new LabError({ code: "damaged-state" });
  }
  if (!bytes) throw tooLarge("state", "link-bytes");
  return new TextDecoder().decode(bytes);
}
