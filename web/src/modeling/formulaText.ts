/** Finds the names in an expression of either language, so that they can be shown as labels and
 * follow a field that is renamed. Only the server says what an expression means. */

const STRING = String.raw`"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'`;
const LETTER = String.raw`[\p{L}\p{N}_$]`;
const NAME = String.raw`[\p{L}_$]${LETTER}*`;
const KEYWORD = `(?:and|or|then|else|in|between|return|satisfies|eq|ne|[lg][te]|div|mod)(?!${LETTER})`;
const FUNCTION = String.raw`(?:date and time|get or else|years and months duration|${NAME}(?: (?!${KEYWORD})${NAME})*)\s*\(`;
const PATH = String.raw`(?<!\.|${LETTER})(${NAME}(?:\.${NAME})*)(?!${LETTER}|\()`;

const PATHS = new RegExp(`${STRING}|${FUNCTION}|${PATH}`, 'gu');
const COMPARISONS = new RegExp(String.raw`${STRING}|${PATH}(\s*(?:==?|!=|,)\s*)(${STRING})`, 'gu');

export const isFeel = (value: unknown): value is `=${string}` =>
  typeof value === 'string' && value.startsWith('=');

export const mapPaths = (text: string, map: (path: string) => string) =>
  text.replace(PATHS, (whole, path?: string) => (path ? map(path) : whole));

export function pathsIn(text: string): string[] {
  return [...text.matchAll(PATHS)].flatMap(([, path]) => path ?? []);
}

export const isWithin = (path: string, start: string) => `${path}.`.startsWith(`${start}.`);

export const withStart = (path: string, from: string, to: string) =>
  isWithin(path, from) ? to + path.slice(from.length) : path;

/** Wherever one of `paths` is compared with the text `from`. */
export function withComparedText(text: string, paths: string[], from: string, to: string): string {
  return text.replace(COMPARISONS, (whole, path?: string, sign?: string, constant?: string) => {
    const quote = constant?.charAt(0) ?? '';
    const quoted = (value: string) =>
      quote + value.replaceAll('\\', '\\\\').replaceAll(quote, `\\${quote}`) + quote;
    return path && paths.includes(path) && constant === quoted(from)
      ? path + (sign ?? '') + quoted(to)
      : whole;
  });
}

interface Labelled {
  name: string;
  label: string;
}

/** `[Price] * [Count]` for `=this.price * this.count`. No two fields may have one label. */
export function withLabels(formula: string, fields: Labelled[]): string {
  const longestFirst = [...fields].sort((left, right) => right.name.length - left.name.length);
  return mapPaths(formula.replace(/^=\s*/, ''), (path) => {
    const field = longestFirst.find(({ name }) => isWithin(path, name));
    return field ? withStart(path, field.name, `[${field.label}]`) : path;
  });
}

/** As a Chinese keyboard, or somebody who has never programmed, writes them. */
const SIGNS = {
  '（': '(',
  '）': ')',
  '，': ',',
  '×': '*',
  '÷': '/',
  '−': '-',
  '≥': '>=',
  '≤': '<=',
  '≠': '!=',
};

export function withNames(text: string, fields: Labelled[]): string {
  const names = new Map([
    ...fields.map(({ name, label }) => [`[${label}]`, name] as const),
    ...Object.entries(SIGNS),
  ]);
  const labels = [...names.keys()].map((label) => label.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'));
  const source = text
    .trim()
    .replace(/^=\s*/, '')
    .replace(new RegExp([...labels, STRING].join('|'), 'g'), (whole) => names.get(whole) ?? whole);
  return source && `=${source}`;
}
