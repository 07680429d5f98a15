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
