/**
 * Each area keeps its words beside its code, in both languages:
 *
 *     const t = defineTexts({ open: ['{count} open {count|task|tasks}', '{count} 项待办'] });
 *     t('open', { count: 2 });
 *
 * A missing language, an unknown key or a missing parameter fails the type check.
 */
import { language } from './language';

export type Text = readonly [english: string, chinese: string];

type Places<Pattern> = Pattern extends `${string}{${infer Place}}${infer Rest}`
  ? (Place extends `${infer Name}|${string}` ? Name : Place) | Places<Rest>
  : never;

type ParametersOf<Entry extends Text> = [Places<Entry[number]>] extends [never]
  ? []
  : [Record<Places<Entry[number]>, string | number>];

type Values = Record<string, string | number>;

export function textIn([english, chinese]: Text): string {
  return language.value === 'en' ? english : chinese;
}

/** One pass, so a value is never read as a pattern. */
function fill(pattern: string, values: Values): string {
  return pattern.replace(/\{([^}]+)\}/g, (_whole, place: string) => {
    const [name = '', one, many] = place.split('|');
    if (one === undefined || many === undefined) return String(values[name]);
    return values[name] === 1 ? one : many;
  });
}

export function defineTexts<const Texts extends Record<string, Text>>(texts: Texts) {
  return <Key extends keyof Texts>(key: Key, ...values: ParametersOf<Texts[Key]>): string => {
    const pattern = textIn(texts[key] as Text);
    return values[0] ? fill(pattern, values[0]) : pattern;
  };
}

/** Names for words that the server sends, such as statuses. An unknown word is shown as it is. */
export function defineLabels(labels: Record<string, Text>) {
  const known = new Map(Object.entries(labels));
  return (word: string): string => textIn(known.get(word) ?? [word, word]);
}
