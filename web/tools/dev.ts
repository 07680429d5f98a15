/** Serves the pages from their sources, bundled anew at each reload, and passes all else to a
 * running Backflow.
 * Usage: npm run dev -- [BACKFLOW_URL] [PORT] */
import { createServer, request, type IncomingMessage, type ServerResponse } from 'node:http';
import { bundle } from './bundle';
import type { PageFile } from './embed';

const backflow = new URL(process.argv[2] ?? 'http://127.0.0.1:8080');
const port = Number(process.argv[3] ?? 8081);
let files: PageFile[] = [];

function forward(incoming: IncomingMessage, response: ServerResponse) {
  const { method, headers, url: path } = incoming;
  const outgoing = request(backflow, { method, headers, path }, (answer) => {
    answer.pipe(response.writeHead(answer.statusCode ?? 502, answer.headers));
  });
  incoming.pipe(outgoing).on('error', () => response.destroy());
}

async function serve(incoming: IncomingMessage, response: ServerResponse) {
  const path = incoming.url ?? '/';
  const isPage = /^\/(app\b|\?|$)/.test(path);
  if (isPage) files = await bundle({ minify: false });
  const file = files.find((each) => each.path === (isPage ? '/' : path));
  if (file) response.writeHead(200, { 'Content-Type': file.contentType }).end(file.bytes);
  else forward(incoming, response);
}

createServer((incoming, response) => {
  serve(incoming, response).catch((error: unknown) => response.writeHead(500).end(String(error)));
}).listen(port, '127.0.0.1', () => console.log(`http://127.0.0.1:${port}`));
