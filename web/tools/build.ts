/** Writes the pages, plain and gzipped, into a folder, with the C table that embeds them.
 * Usage: tsx tools/build.ts FOLDER */
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { gzipSync } from 'node:zlib';
import { bundle } from './bundle';

const folder = resolve(process.argv[2] ?? 'dist');
const filesFolder = join(folder, 'files');
const files = await bundle({ minify: true });
const declarations: string[] = [];

/** Returns the C initialiser of its PageBytes. */
function embed(name: string, bytes: Uint8Array): string {
  const path = join(filesFolder, name);
  const symbol = `page_bytes_${declarations.length}`;
  const assembly = `.pushsection .rodata\n${symbol}: .incbin ${JSON.stringify(path)}\n.popsection`;
  writeFileSync(path, bytes);
  declarations.push(`__asm__(${JSON.stringify(assembly)});\nextern const char ${symbol}[];`);
  return `{${symbol}, ${bytes.length}}`;
}

rmSync(filesFolder, { recursive: true, force: true });
mkdirSync(filesFolder, { recursive: true });
const rows = files.map(({ path, contentType, bytes }) => {
  const name = basename(path) || 'index.html';
  const plain = embed(name, bytes);
  const gzipped = embed(`${name}.gz`, gzipSync(bytes, { level: 9 }));
  return `    {"${path}", "${contentType}", ${plain}, ${gzipped}},`;
});
writeFileSync(
  join(folder, 'page_files.c'),
  `#include "web/page_files.h"

${declarations.join('\n')}

const PageFile PAGE_FILES[] = {
${rows.join('\n')}
    {0},
};
`,
);
