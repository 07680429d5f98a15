import { exactNumber, type JsonValue } from '../../../lib/api/json';
import { isNumber } from '../../../modeling/names';
import type { Variable } from '../../../modeling/variables';

/** What a form stores for the text of a ValueInput. */
export function storedValue(
  text: string,
  { type, isList }: Partial<Variable>,
): JsonValue | undefined {
  if (!text) return undefined;
  const scalar = type === 'boolean' ? text === 'true' : text;
  const value =
    type === 'number' && isNumber(text) ? exactNumber(text.replace(/^(-?)0+(?=\d)/, '$1')) : scalar;
  return isList ? [value] : value;
}
