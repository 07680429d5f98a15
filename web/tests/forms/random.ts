/** Random forms, data that strains them, and the changes that a person can make to that data. */
import type { Locator, Page } from 'playwright-core';
import { exactNumber, parseJson, type JsonValue, type Variables } from '../../src/lib/api/json';
import type { Dice } from '../harness/dice';

interface Kind {
  settings: object;
  /** As JSON. */
  stored: string[];
  /** Changes the field, and gives what it should then hold. */
  change?: (field: Locator, held: JsonValue | undefined) => Promise<JsonValue>;
}

const typing = (text: string, value: JsonValue) => async (field: Locator) => {
  await field.locator('input, textarea').fill(text);
  return value;
};
const values = ['a', 'b', 'new'].map((value) => ({ label: `Option ${value}`, value }));
const TEXTS = ['"plain"', '"trailing  "', '" 报销\\n\\t单"', '""', '"far too long for this field"'];
const NUMBERS = ['1200.10', '1234567890123456789', '-0.0', '1e3', '7', '"12.50"', '0.1234'];
const SINGLES = ['"a"', '"b"', '"retired"', '3'];
const SEVERAL = ['[]', '["b","a"]', '["retired","a"]', '[9007199254740993,"b"]'];
const MOMENTS = ['"2027-01-31"', '"2027-01-31T00:00:00Z"', '"2027-01-31T23:30:15.250-05:00"'];
const ODD = ['null', 'true', '"n/a"', '12.0', '{"deep":[1.10]}', '[null]'];

const plus = (held: JsonValue | undefined) => [...(Array.isArray(held) ? held : []), 'new'];
const choosing = async (field: Locator) => {
  await field.locator('input').last().click();
  await field.getByRole('option', { name: 'Option new' }).click();
};

const KINDS: Kind[] = [
  {
    settings: { type: 'textfield', validate: { maxLength: 12 } },
    stored: TEXTS,
    change: typing('typed ', 'typed '),
  },
  {
    settings: { type: 'textarea' },
    stored: [...TEXTS, '"a\\r\\nb"'],
    change: typing('x\ny', 'x\ny'),
  },
  {
    settings: { type: 'textfield', properties: { picker: 'person' } },
    stored: ['"demo-cfo"', '"gone"'],
  },
  {
    settings: { type: 'taglist', properties: { picker: 'person' } },
    stored: ['["demo-cfo","gone"]'],
  },
  {
    settings: { type: 'number', decimalDigits: 2, validate: { max: 100 } },
    stored: NUMBERS,
    change: typing('42.50', exactNumber('42.50')),
  },
  {
    settings: { type: 'number', serializeToString: true },
    stored: NUMBERS,
    change: typing('42.50', '42.50'),
  },
  {
    settings: { type: 'datetime', subtype: 'date' },
    stored: [...MOMENTS, '"31/01/2027"'],
    change: typing('2028-02-29', '2028-02-29'),
  },
  {
    settings: { type: 'datetime', subtype: 'datetime', timeSerializingFormat: 'utc_offset' },
    stored: MOMENTS,
    change: async (field) => {
      await field.locator('input').first().fill('2028-02-29');
      await field.getByLabel('Time').fill('07:05');
      return '2028-02-29T07:05+08:00';
    },
  },
  {
    settings: { type: 'datetime', subtype: 'time', timeSerializingFormat: 'utc_normalized' },
    stored: ['"09:30"', '"09:30:15Z"'],
    change: typing('07:05', '23:05Z'),
  },
  {
    settings: { type: 'checkbox' },
    stored: ['true', 'false', '"true"'],
    change: (field, held) =>
      field
        .locator('input')
        .click()
        .then(() => held !== true),
  },
  {
    settings: { type: 'select', values },
    stored: SINGLES,
    change: (field) =>
      field
        .locator('select')
        .selectOption({ label: 'Option new' })
        .then(() => 'new'),
  },
  { settings: { type: 'select', searchable: true, values }, stored: SINGLES },
  { settings: { type: 'select', valuesExpression: '=["a", "b"]' }, stored: SINGLES },
  {
    settings: { type: 'radio', values },
    stored: SINGLES,
    change: (field) =>
      field
        .getByLabel('Option new')
        .click()
        .then(() => 'new'),
  },
  {
    settings: { type: 'checklist', values },
    stored: SEVERAL,
    change: (field, held) =>
      field
        .getByLabel('Option new')
        .click()
        .then(() => plus(held)),
  },
  { settings: { type: 'checklist', valuesKey: 'offered' }, stored: SEVERAL },
  {
    settings: { type: 'taglist', values },
    stored: SEVERAL,
    change: (field, held) => choosing(field).then(() => plus(held)),
  },
  { settings: { type: 'filepicker' }, stored: ['"files::earlier"'] },
];

export interface Part {
  name: string;
  isLocked: boolean;
  kind?: Kind;
  isList?: boolean;
  parts: Part[];
}

export function randomParts(dice: Dice, prefix = 'f', depth = 0): Part[] {
  return Array.from({ length: 1 + dice.below(depth ? 3 : 6) }, (_, index): Part => {
    const name = `${prefix}${index}`;
    const part = { name, isLocked: dice.oneIn(6), parts: [] };
    if (depth > 2 || !dice.oneIn(depth ? 4 : 3)) return { ...part, kind: dice.pick(KINDS) };
    return { ...part, isList: !dice.oneIn(3), parts: randomParts(dice, name, depth + 1) };
  });
}

export function componentsOf(parts: Part[]): object[] {
  return parts.map(({ name, isLocked, kind, isList, parts: inner }) => ({
    label: `${name}:`,
    disabled: isLocked,
    ...(kind
      ? { key: name, ...kind.settings }
      : {
          type: isList ? 'dynamiclist' : 'group',
          path: name,
          disableCollapse: true,
          components: componentsOf(inner),
        }),
  }));
}

export function randomData(dice: Dice, parts: Part[]): Variables {
  const valueOf = ({ kind, isList, parts: inner }: Part): JsonValue => {
    if (dice.oneIn(8)) return parseJson(dice.pick(ODD)) as JsonValue;
    if (kind) return parseJson(dice.pick(kind.stored)) as JsonValue;
    return isList ? dice.some(3, () => randomData(dice, inner)) : randomData(dice, inner);
  };
  const members = parts
    .filter(() => !dice.oneIn(8))
    .map((part) => [part.name, valueOf(part)] as const);
  const undrawn = dice
    .some(2, () => parseJson(dice.pick([...NUMBERS, ...TEXTS, ...ODD])) as JsonValue)
    .map((value, index) => [`undrawn${index}`, value] as const);
  return Object.fromEntries(dice.oneIn(2) ? [...undrawn, ...members] : [...members, ...undrawn]);
}

const isRecord = (value: JsonValue | undefined): value is Variables =>
  value != null && Object.getPrototypeOf(value) === Object.prototype;

/** Each does one thing on the page, and the same to `data`. */
export function possibleChanges(page: Page, parts: Part[], data: Variables) {
  const changes: (() => Promise<void>)[] = [];
  const drawnSoFar = new Map<string, number>();
  function walk(part: Part, holder: JsonValue | undefined, mayChange: boolean) {
    const { name, kind } = part;
    const place = drawnSoFar.get(name) ?? 0;
    drawnSoFar.set(name, place + 1);
    const field = page
      .locator('.form :is(.form-field, .form-lines):has(> .field-label)')
      .filter({ has: page.locator(`:scope > .field-label:text-is("${name}:")`) })
      .nth(place);
    const record = isRecord(holder) ? holder : {};
    const held = record[name];
    const isOpen = mayChange && !part.isLocked && isRecord(holder);
    const change = kind?.change;
    if (change && isOpen)
      changes.push(async () => {
        record[name] = await change(field, held);
      });
    const lines = Array.isArray(held) ? held : [];
    for (const inner of part.isList ? lines : [held])
      for (const each of part.parts) walk(each, inner, isOpen);
    if (part.isList && isOpen && !part.parts.some(({ isList, parts }) => isList ?? parts.length))
      lines.forEach((_, index) =>
        changes.push(async () => {
          await field.getByLabel(`Remove row ${index + 1}`).click();
          lines.splice(index, 1);
        }),
      );
  }
  for (const part of parts) walk(part, data, true);
  return changes;
}
