/** Writes files, plain and gzipped, into a folder, with the C table that embeds them. */
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { basename, extname, join } from 'node:path';
import { gzipSync } from 'node:zlib';

export interface PageFile {
  /** Its path on the server. */
  path: string;
  contentType: string;
  bytes: Uint8Array;
}

const CONTENT_TYPES: Record<string, string> = {
  '.js': 'text/javascript; charset=utf-8',
  '.css': 'text/css; charset=utf-8',
  '.csv': 'text/csv; charset=utf-8',
  '.svg': 'image/svg+xml',
  '.png': 'image/png',
  '.woff': 'font/woff',
  '.woff2': 'font/woff2',
};

export function contentTypeOf(file: string): string {
  const contentType = CONTENT_TYPES[extname(file)];
  if (!contentType) throw new Error(`${file} has no content type.`);
  return contentType;
}

/** Returns the C source that defines `table`. */
export function embed(files: PageFile[], folder: string, table: string): string {
  const declarations: string[] = [];

  /** Returns the C initialiser of its PageBytes. */
  function include(name: string, bytes: Uint8Array): string {
    const path = join(folder, name);
    const symbol = `${table.toLowerCase()}_${declarations.length}`;
    const assembly = `.pushsection .rodata\n${symbol}: .incbin ${JSON.stringify(path)}\n.popsection`;
    writeFileSync(path, bytes, { flag: 'wx' });
    declarations.push(`__asm__(${JSON.stringify(assembly)});\nextern const char ${symbol}[];`);
    return `{${symbol}, ${bytes.length}}`;
  }

  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  const rows = files.map(({ path, contentType, bytes }) => {
    const name = basename(path) || 'index.html';
    const plain = include(name, bytes);
    const gzipped =
      contentType === 'image/png' ? '{0}' : include(`${name}.gz`, gzipSync(bytes, { level: 9 }));
    return `    {"${path}", "${contentType}", ${plain}, ${gzipped}},`;
  });
  return `#include "web/page_files.h"

${declarations.join('\n')}

const PageFile ${table}[] = {
${rows.join('\n')}
    {0},
};
`;
}
