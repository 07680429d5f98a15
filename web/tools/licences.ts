/** The copyright and permission notices of the libraries in the pages. The lock file names them,
 * and not the bundle, since a library's files may hold copies of its own dependencies. */
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

interface Manifest {
  name: string;
  version: string;
  license?: string;
  author?: string | { name: string };
}

interface Lock {
  packages: Record<string, { dev?: boolean }>;
}

const INTRODUCTION = `Backflow's pages are built with these libraries, under these licences.
Backflow 的页面使用了以下程序库，其许可证如下。`;

const read = (...path: string[]) => readFileSync(join(...path), 'utf8').trim();

function noticeOf(root: string, folder: string): [title: string, text: string] {
  const manifest = JSON.parse(read(root, folder, 'package.json')) as Manifest;
  const title = `${manifest.name} ${manifest.version}`;
  const texts = readdirSync(join(root, folder))
    .filter((name) => /^(licen[cs]e|copying|notice)/i.test(name))
    .map((name) => read(root, folder, name));
  if (texts.length > 0) return [title, texts.join('\n\n')];

  // Its README and component.json say MIT, and name no holder.
  if (manifest.name === 'component-props') return [title, read(root, 'tools/notices/MIT.txt')];
  const author = typeof manifest.author === 'object' ? manifest.author.name : manifest.author;
  if (manifest.license !== 'MIT' || !author) throw new Error(`${title} has no licence file.`);
  return [title, `Copyright (c) ${author}\n\n${read(root, 'tools/notices/MIT.txt')}`];
}

/** `root` is the folder of package.json. */
export function licences(root: string): string {
  const { packages } = JSON.parse(read(root, 'package-lock.json')) as Lock;
  const notices = new Map(
    Object.entries(packages)
      .filter(([folder, { dev }]) => folder && !dev)
      .map(([folder]) => noticeOf(root, folder)),
  );
  // bpmn-js holds this font, but not its licence.
  notices.set('bpmn-font', read(root, 'tools/notices/bpmn-font.txt'));
  const sections = [...notices]
    .sort(([left], [right]) => (left < right ? -1 : 1))
    .map(([title, text]) => `${title}\n${'='.repeat(title.length)}\n\n${text}`);
  return `${[INTRODUCTION, ...sections].join('\n\n\n')}\n`;
}
