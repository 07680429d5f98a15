/** Only forms with a text or HTML component load this. */
import DOMPurify from 'dompurify';
import { marked } from 'marked';

const TAGS =
  'a b blockquote br code dd del div dl dt em h1 h2 h3 h4 h5 h6 hr i img li ol p pre s small span ' +
  'strong sub sup table tbody td tfoot th thead tr u ul';

DOMPurify.addHook('afterSanitizeAttributes', (element) => {
  if (element.tagName === 'A') {
    element.setAttribute('target', '_blank');
    element.setAttribute('rel', 'noopener noreferrer');
  }
  // The pages' policy would refuse any other picture. Its description stands in.
  if (!element.getAttribute('src')?.startsWith('data:image/')) element.removeAttribute('src');
});

export function safeHtml(source: string, isMarkdown: boolean): string {
  const html = isMarkdown ? marked.parse(source, { async: false, breaks: true }) : source;
  return DOMPurify.sanitize(html, {
    ALLOWED_TAGS: TAGS.split(' '),
    ALLOWED_ATTR: ['href', 'src', 'alt', 'title', 'colspan', 'rowspan', 'align', 'start'],
    ALLOW_DATA_ATTR: false,
  });
}
