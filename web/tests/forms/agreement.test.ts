/** PROPERTY_COUNT and PROPERTY_SEED choose how many forms are tried, and the first of them. */
import assert from 'node:assert/strict';
import type { Page } from 'playwright-core';
import { parseJson, stringifyJson, type Variables } from '../../src/lib/api/json';
import { browserTest, click } from '../harness/browser';
import { demo, publishLine } from '../harness/models';
import { eventually } from '../harness/patience';
import { admin } from '../harness/server';
import { field, finish, paste, submitted, valueIn } from './filling';
import { Dice } from '../harness/dice';

const CASES = Number(process.env.PROPERTY_COUNT ?? 6);
const FIRST_SEED = Number(process.env.PROPERTY_SEED ?? 1);

const digits = (dice: Dice, count: number) =>
  Array.from({ length: count }, () => dice.below(10)).join('');

/** Up to 19 digits, which is more than a double holds. */
const randomNumber = (dice: Dice) =>
  `${dice.oneIn(5) ? '-' : ''}${1 + dice.below(9)}${digits(dice, dice.below(13))}.${digits(dice, 1 + dice.below(6))}`;

function randomFormula(dice: Dice, names: string[], depth = 0): string {
  if (depth > 1 || (depth > 0 && dice.oneIn(3)))
    return dice.oneIn(4) ? dice.pick(['0.1', '1.13', '3', '7']) : dice.pick(names);
  const operator = dice.pick(['+', '-', '*', '/']);
  const right =
    operator === '/' ? dice.pick(['1.13', '3', 'rate']) : randomFormula(dice, names, depth + 1);
  return `(${randomFormula(dice, names, depth + 1)} ${operator} ${right})`;
}

function randomForm(dice: Dice) {
  const number = (key: string) => ({ type: 'number', key, label: key });
  const formula = (key: string, expression: string) => ({
    type: 'expression',
    key,
    label: key,
    expression: `=${expression}`,
  });
  const rounding = () => dice.pick([{}, { decimalDigits: 2, properties: { kind: 'money' } }]);
  const columns = [
    number('price'),
    number('units'),
    formula('amount', 'this.price * this.units'),
    {
      ...formula('mixed', randomFormula(dice, ['this.price', 'this.units', 'rate'])),
      ...rounding(),
    },
  ];
  return [
    number('rate'),
    { type: 'dynamiclist', path: 'lines', components: columns },
    formula('prices', 'sum(lines.price)'),
    {
      ...formula('overall', randomFormula(dice, ['sum(lines.mixed)', 'prices', 'rate'])),
      ...rounding(),
    },
  ];
}

/** The same text for the same number: without separators, an exponent or zeros at either end. */
function exactly(text: string): string {
  const [, sign, whole, fraction = '', exponent = '0'] =
    /^(-?)(\d+)(?:\.(\d+))?(?:e([+-]?\d+))?$/i.exec(text.replaceAll(',', '')) ?? [];
  assert(whole, `${text} is no number`);
  const all = whole + fraction;
  const significant = all.replace(/0+$/, '');
  const power = Number(exponent) - fraction.length + all.length - significant.length;
  return significant === '' ? '0' : `${sign ?? ''}${BigInt(significant)}e${power}`;
}

/** Worked out here in whole millionths, so that the page and the server cannot be wrong together. */
function millionths(text: string): bigint {
  const [whole = '', fraction = ''] = text.split('.');
  return BigInt(whole + fraction.padEnd(6, '0'));
}

const FORMULAS = ['amount', 'mixed', 'prices', 'overall'];

async function shownOn(page: Page) {
  const texts = FORMULAS.map((name) => valueIn(field(page, name)).allInnerTexts());
  return (await Promise.all(texts)).map((each) => each.map(exactly));
}

async function storedIn({ id }: { id: string }) {
  const { variables } = parseJson(await admin.text(`/instances/${id}`)) as { variables: Variables };
  const lines = variables.lines as Variables[];
  return FORMULAS.map((name) =>
    (name in variables ? [variables] : lines).map((each) => exactly(stringifyJson(each[name]))),
  );
}

/** What the page shows once it has caught up with those rows. */
async function settled(page: Page, rows: string[][]) {
  const cells = rows.map((row) => row.map(millionths));
  const amounts = cells.map(([price = 0n, units = 0n]) => exactly(`${price * units}e-12`));
  const prices = exactly(`${cells.reduce((sum, [price = 0n]) => sum + price, 0n)}e-6`);
  await eventually(async () => {
    const [shownAmounts, , shownPrices] = await shownOn(page).catch(() => []);
    return String([shownAmounts, shownPrices]) === String([amounts, prices]);
  });
  return shownOn(page);
}

browserTest('the page shows what the server stores, to the last digit', async ({ open }) => {
  const page = await open(demo.employee, '/');
  const approver = await open(demo.hr, '/');
  let compared = 0;
  for (let seed = FIRST_SEED; seed < FIRST_SEED + CASES; seed++) {
    const dice = new Dice(seed * 104729);
    const form = randomForm(dice);
    const row = () => [randomNumber(dice), `${1 + dice.below(99999)}.${digits(dice, 3)}`];
    const rows = [row(), row(), ...dice.some(4, row)];
    try {
      const steps = { check: 'flowable:assignee="demo-hr" bf:form="form"' };
      await publishLine('digits', { form, steps });
      await page.goto('/app/start/digits');
      await page.getByLabel('rate').fill(randomNumber(dice));
      await paste(page.getByLabel('price'), rows.map((each) => each.join('\t')).join('\n'));
      const entered = await settled(page, rows);
      const request = await submitted(page);
      assert.deepEqual(await storedIn(request), entered);
      assert.deepEqual(await settled(page, rows), entered);

      await approver.goto(`/app/tasks/${(await demo.hr.taskIn(request)).id}`);
      rows.shift();
      await click(approver, 'Remove row 1');
      const price = randomNumber(dice);
      rows[0]?.splice(0, 1, price);
      await approver.getByLabel('price').first().fill(price);
      const amended = await settled(approver, rows);
      await finish(approver);
      assert.deepEqual(await storedIn(request), amended);
      compared += entered.flat().length + amended.flat().length;
    } catch (thrown) {
      console.log(`PROPERTY_SEED=${seed}\n${JSON.stringify([form, rows])}`);
      throw thrown;
    }
  }
  console.log(`${compared} computed numbers in ${CASES} forms agreed.`);
});
