// Serves a built site on loopback.
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";

const TYPES = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript; charset=utf-8",
  ".css": "text/css",
  ".svg": "image/svg+xml",
  ".xml": "application/xml",
};

/** Returns the site's address. The server stops when the check ends. */
export async function serve(root, atEnd, headers = {}) {
  const server = createServer(async (request, response) => {
    const path = join(root, new URL(request.url, "http://localhost").pathname.replace(/\/$/, "/index.html"));
    const body = await readFile(path).catch(() => null);
    response.writeHead(body ? 200 : 404, { "content-type": TYPES[extname(path)] ?? "text/plain", ...headers });
    response.end(body);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  atEnd(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}/`;
}
