/** One page of the manual, from Markdown to HTML. NAME.zh.md is the Chinese version of NAME.md. */
import { posix } from 'node:path';
import { Marked } from 'marked';

/** Where the server has a file, by its path in the repository. */
export type Addresses = Map<string, string>;

const ENGLISH = {
  code: 'en',
  contents: '/manual/contents',
  manual: 'Manual',
  app: 'Open Backflow',
};
const CHINESE = {
  code: 'zh-CN',
  contents: '/manual/contents.zh',
  manual: '使用手册',
  app: '打开 Backflow',
};

const withoutTags = (html: string) => html.replace(/<[^>]+>/g, '');

/** As GitHub names a heading, so that a link works in both places. */
function anchorOf(html: string, earlier: string[]): string {
  const name = withoutTags(html)
    .toLowerCase()
    .replace(/&#?\w+;|[^\p{L}\p{N} _-]/gu, '')
    .replaceAll(' ', '-');
  const repeats = earlier.filter((each) => each === name).length;
  earlier.push(name);
  return repeats > 0 ? `${name}-${repeats}` : name;
}

function bodyOf(file: string, markdown: string, addresses: Addresses): string {
  const anchors: string[] = [];
  /** Undefined for a file that the server lacks, such as source code. */
  function addressOf(href: string): string | undefined {
    if (/^(#|\w+:)/.test(href)) return href;
    const [path = '', anchor] = href.split('#');
    const address = addresses.get(posix.join(posix.dirname(file), path));
    return address && anchor ? `${address}#${anchor}` : address;
  }
  const marked = new Marked({
    walkTokens(token) {
      if (token.type === 'link' || token.type === 'image')
        token.href = addressOf(token.href as string) ?? '';
    },
    renderer: {
      heading({ tokens, depth }) {
        const html = this.parser.parseInline(tokens);
        return `<h${depth} id="${anchorOf(html, anchors)}">${html}</h${depth}>\n`;
      },
      link({ href, tokens }) {
        return href ? false : this.parser.parseInline(tokens);
      },
    },
  });
  return marked.parse(markdown, { async: false });
}

export function render(file: string, markdown: string, addresses: Addresses): string {
  const { code, contents, manual, app } = file.endsWith('.zh.md') ? CHINESE : ENGLISH;
  const body = bodyOf(file, markdown, addresses);
  const title = withoutTags(/<h1.*/.exec(body)?.[0] ?? manual);
  return `<!doctype html>
<html lang="${code}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title} · Backflow</title>
<link rel="icon" href="/manual/logo.svg">
<link rel="stylesheet" href="/manual/manual.css">
</head>
<body>
<nav><a href="${contents}"><img src="/manual/logo.svg" alt="">${manual}</a><a href="/app">${app}</a></nav>
<main>
${body}</main>
</body>
</html>
`;
}
