/** A designer's Markdown or HTML. The browser parses it apart from the page, and only the elements
 * and attributes named here are built anew. Forms without such a component do not load this. */
import { marked } from 'marked';
import { h, type ComponentChildren } from 'preact';

const TAGS = (
  'a b blockquote br code dd del div dl dt em h1 h2 h3 h4 h5 h6 hr i img li ol p pre s small ' +
  'span strong sub sup table tbody td tfoot th thead tr u ul'
).split(' ');
const UNSEEN_TAGS = ['script', 'style'];
const PLAIN_ATTRIBUTES = ['alt', 'title', 'colspan', 'rowspan', 'start'];

function attributesOf(element: Element) {
  const kept = new Map(PLAIN_ATTRIBUTES.map((name) => [name, element.getAttribute(name)]));
  const [href, source] = [element.getAttribute('href') ?? '', element.getAttribute('src') ?? ''];
  if (/^(https?:|mailto:|tel:|\/)/i.test(href))
    kept.set('href', href).set('target', '_blank').set('rel', 'noopener noreferrer');
  // The pages' policy would refuse a picture from another host. Its description stands in.
  if (source.startsWith('data:image/')) kept.set('src', source);
  return Object.fromEntries([...kept].filter(([, value]) => value !== null));
}

function rebuilt(node: Node): ComponentChildren {
  if (!(node instanceof Element)) return node instanceof Text ? node.data : null;
  const tag = node.localName;
  if (UNSEEN_TAGS.includes(tag)) return null;
  const children = [...node.childNodes].map(rebuilt);
  return TAGS.includes(tag) ? h(tag, attributesOf(node), children) : children;
}

export function richText(source: string, isMarkdown: boolean): ComponentChildren {
  const html = isMarkdown ? marked.parse(source, { async: false, breaks: true }) : source;
  return rebuilt(new DOMParser().parseFromString(html, 'text/html').body);
}
