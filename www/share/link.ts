// A saved state as text for an address: deflated, then in base64url.
import { fromBase64, pipe, toBase64 } from "../bytes.js";
import { largestState } from "../generated/core.js";
import { Refusal } from "../refusal.js";

export async function packState(saved: string): Promise<string> {
  const bytes = (await pipe(saved, new CompressionStream("deflate"))) ?? new Uint8Array();
  return toBase64(bytes).replace(/\+/g, "-").replace(/\//g, "_").replace(/=+$/, "");
}

/** Deflate's own checksum catches a link that was cut off or damaged. */
export async function unpackState(packed: string): Promise<string> {
  const most = largestState();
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
  if (!bytes) throw new Refusal({ code: "too-large", key: "state", limit: "saved-bytes", most });
  return new TextDecoder().decode(bytes);
}
