/** Turns the manual into C, so that a server with no internet has it.
 * Usage: tsx tools/manual/build.ts FOLDER */
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { contentTypeOf, embed, type PageFile } from '../embed';
import { render, type Addresses } from './render';

const ROOT = fileURLToPath(new URL('../../..', import.meta.url));
const READMES = ['README.md', 'README.zh.md'];
const STYLES = ['web/src/ui/styles/tokens.css', 'web/tools/manual/manual.css'];

const read = (file: string) => readFileSync(join(ROOT, file));
const filesIn = (folder: string, ending: string) =>
  readdirSync(join(ROOT, folder))
    .filter((name) => name.endsWith(ending))
    .map((name) => `${folder}/${name}`);

/** A README's last section lists the manual, and is its first page here. */
function markdownOf(file: string): string {
  const text = read(file).toString();
  return READMES.includes(file) ? text.slice(text.lastIndexOf('\n## ') + 2) : text;
}

const texts = [...READMES, 'CHANGELOG.md', ...filesIn('docs', '.md')];
const others = ['web/src/app/logo.svg', ...filesIn('docs/images', ''), ...filesIn('docs', '.csv')];
const addresses: Addresses = new Map(
  [...texts, ...others].map((file) => [
    file,
    `/manual/${basename(file, '.md').replace('README', 'contents')}`,
  ]),
);

const served = (file: string, contentType: string, bytes: Uint8Array): PageFile => ({
  path: addresses.get(file) ?? `/manual/${file}`,
  contentType,
  bytes,
});
const files = [
  ...texts.map((file) =>
    served(
      file,
      'text/html; charset=utf-8',
      Buffer.from(render(file, markdownOf(file), addresses)),
    ),
  ),
  ...others.map((file) => served(file, contentTypeOf(file), read(file))),
  served('manual.css', contentTypeOf('manual.css'), Buffer.concat(STYLES.map(read))),
];

const folder = resolve(process.argv[2] ?? 'dist');
writeFileSync(join(folder, 'manual_files.c'), embed(files, join(folder, 'manual'), 'MANUAL_FILES'));
