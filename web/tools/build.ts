/** Bundles the pages into C. Usage: tsx tools/build.ts FOLDER */
import { writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { bundle } from './bundle';
import { embed } from './embed';

const folder = resolve(process.argv[2] ?? 'dist');
const source = embed(await bundle({ minify: true }), join(folder, 'files'), 'PAGE_FILES');
writeFileSync(join(folder, 'page_files.c'), source);
