/** Turns src/ into the files that a browser loads, in memory. */
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build, type Metafile, type Plugin } from 'esbuild';
import { contentTypeOf, type PageFile } from './embed';
import { licences } from './licences';

const ROOT = fileURLToPath(new URL('..', import.meta.url));
const ENTRY = 'src/app/main.tsx';
const LICENCES = '/licences.txt';
const BANNER = `/*! The licences of the libraries in this file are at ${LICENCES} */`;

const DMN_JS_STYLES: Plugin = {
  name: 'dmn-js-styles',
  setup(bundler) {
    bundler.onResolve({ filter: /^min-dom$/ }, ({ importer }) =>
      importer.includes('node_modules/dmn-js-')
        ? { path: join(ROOT, 'src/features/designer/tables/minDom.ts') }
        : undefined,
    );
  },
};

const assetPath = (file: string) => `/assets/${basename(file)}`;

function indexPage({ outputs }: Metafile): string {
  const files = Object.keys(outputs);
  const script = files.find((file) => outputs[file]?.entryPoint === ENTRY) ?? '';
  const icon = files.find((file) => basename(file).startsWith('logo-')) ?? '';
  const preloads = (outputs[script]?.imports ?? [])
    .filter(({ kind }) => kind === 'import-statement')
    .map(({ path }) => `<link rel="modulepreload" href="${assetPath(path)}">`);
  return `<!doctype html>
<html>
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1, viewport-fit=cover">
<title>Backflow</title>
<link rel="icon" href="${assetPath(icon)}">
<link rel="stylesheet" href="${assetPath(outputs[script]?.cssBundle ?? '')}">
<script type="module" src="${assetPath(script)}"></script>
${preloads.join('\n')}
</head>
<body><div id="app"></div><noscript>Backflow needs JavaScript. 请启用 JavaScript。</noscript></body>
</html>
`;
}

/** esbuild puts every area's styles into the entry's sheet, so the others are never asked for. */
function unusedSheets({ outputs }: Metafile): string[] {
  return Object.values(outputs)
    .filter(({ entryPoint }) => entryPoint !== ENTRY)
    .flatMap(({ cssBundle }) => (cssBundle ? [assetPath(cssBundle)] : []));
}

export async function bundle({ minify }: { minify: boolean }): Promise<PageFile[]> {
  const { outputFiles, metafile } = await build({
    absWorkingDir: ROOT,
    entryPoints: [ENTRY],
    outdir: 'assets',
    publicPath: '/assets',
    entryNames: '[name]-[hash]',
    bundle: true,
    splitting: true,
    format: 'esm',
    target: ['chrome100', 'firefox100', 'safari15.4'],
    charset: 'utf8',
    loader: {
      '.svg': 'file',
      '.png': 'file',
      '.woff': 'file',
      '.woff2': 'file',
      '.ttf': 'empty',
      '.eot': 'empty',
      '.bpmn': 'text',
    },
    plugins: [DMN_JS_STYLES],
    banner: { js: BANNER, css: BANNER },
    minify,
    metafile: true,
    write: false,
    logLevel: 'warning',
  });
  const unused = unusedSheets(metafile);
  const assets = outputFiles
    .map(({ path, contents }) => ({
      path: assetPath(path),
      contentType: contentTypeOf(path),
      bytes: contents,
    }))
    .filter(({ path }) => !unused.includes(path));
  const index = Buffer.from(indexPage(metafile));
  return [
    { path: '/', contentType: 'text/html; charset=utf-8', bytes: index },
    {
      path: LICENCES,
      contentType: 'text/plain; charset=utf-8',
      bytes: Buffer.from(licences(ROOT)),
    },
    ...assets,
  ];
}
