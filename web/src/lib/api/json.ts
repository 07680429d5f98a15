/** JSON in which every number keeps its digits: 199.10, and a 19-digit order id. */
import { LosslessNumber, parse, stringify } from 'lossless-json';

export { LosslessNumber as ExactNumber };

export type JsonValue =
  null | boolean | number | string | LosslessNumber | JsonValue[] | { [name: string]: JsonValue };

export type Variables = Record<string, JsonValue>;

/** A plain number where that is written the same way. Throws if `digits` is no JSON number. */
export function exactNumber(digits: string): number | LosslessNumber {
  return String(Number(digits)) === digits ? Number(digits) : new LosslessNumber(digits);
}

export function parseJson(text: string): unknown {
  return parse(text, null, exactNumber);
}

export function stringifyJson(value: unknown, indent?: number): string {
  return stringify(value, null, indent) ?? 'null';
}
