// A saved state as text for an address: deflated, then in base64url.
import { fromBase64, pipe, toBase64 } from "../api/bytes.js";
import { Refusal, tooLarge } from "../api/errors.js";
import { labName } from "../element/options.js";
import { limitOf } from "../generated/core.js";

/** A link that opens a saved state: in the embed page if the element names one, or else in this lab on this page. */
export async function linkTo(
  element: HTMLElement,
  saved: string,
): Promise<{ address: URL; state: string; isOwnPage: boolean; isLocal: boolean }> {
  const state = `state=${await packState(saved)}`;
  const embedUrl = element.getAttribute("embed-url");
  const isOwnPage = !!embedUrl || element.hasAttribute("page");
  const address = new URL(embedUrl ?? location.href, document.baseURI.replace(/^about:.*/, "file:///"));
  address.hash = isOwnPage ? state : `lab=${encodeURIComponent(labName(element))}&${state}`;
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
  const most = limitOf("saved-bytes");
  let bytes: Uint8Array | null;
  try {
    bytes = await pipe(
      fromBase64(packed.replace(/-/g, "+").replace(/_/g, "/")),
      new DecompressionStream("deflate"),
      most,
    );
  } catch {
    throw new Refusal({ code: "damaged-state" });
  }
  if (!bytes) throw tooLarge("state", "saved-bytes");
  return new TextDecoder().decode(bytes);
}
