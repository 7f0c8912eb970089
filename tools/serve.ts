// Serves dist/ to this computer only.
import { context } from "esbuild";

const server = await context({});
const { port } = await server.serve({
  servedir: "dist",
  host: "127.0.0.1",
  port: Number(process.env.PORT) || undefined,
});
console.log(`Open http://127.0.0.1:${port}/ (Ctrl+C stops it)`);
