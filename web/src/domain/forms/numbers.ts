import { exactNumber, type JsonValue } from '../../lib/api/json';

/** The digits of a number as people type or paste it, or undefined if it is none. "12,000.50" and
 * "１２０００" are clear. "1,5" is not, so it is refused instead of guessed. */
export function digitsOf(typed: string): string | undefined {
  const plain = typed.normalize('NFKC').replace(/\s/g, '').replace('。', '.');
  const match = /^([+-]?)(\d*|[1-9]\d{0,2}(?:,\d{3})+)(?:\.(\d*))?$/.exec(plain);
  const [, sign, whole = '', fraction = ''] = match ?? [];
  if (whole === '' && fraction === '') return undefined;
  const wholeDigits = whole.replaceAll(',', '').replace(/^0+/, '') || '0';
  return `${sign === '-' ? '-' : ''}${wholeDigits}${fraction && `.${fraction}`}`;
}

/** "1,200.50" for "1200.50". It works on the digits, so none is rounded away. */
export function withThousands(digits: string): string {
  return digits.replace(/^-?\d+/, (whole) => whole.replace(/\B(?=(\d{3})+$)/g, ','));
}

/** An amount in a ledger. */
export const amountText = (amount: { toString: () => string }) => withThousands(amount.toString());

/** "0.30" for "0.3". It only ever adds zeros. */
export function withDecimals(digits: string, count: number): string {
  const [, whole, fraction = ''] = /^(-?\d+)(?:\.(\d+))?$/.exec(digits) ?? [];
  return whole && count > 0 ? `${whole}.${fraction.padEnd(count, '0')}` : digits;
}

/** Text that is no number is kept, so that the server points it out. */
export function numberToStore(typed: string, field: { serializeToString?: boolean }): JsonValue {
  const digits = digitsOf(typed);
  if (!digits) return typed.trim() === '' ? null : typed;
  return field.serializeToString ? digits : exactNumber(digits);
}
