/** PROPERTY_COUNT and PROPERTY_SEED choose how many forms are tried, and the first of them. */
import assert from 'node:assert/strict';
import { parseJson, stringifyJson, type Variables } from '../../src/lib/api/json';
import { Dice } from '../harness/dice';
import { componentsOf, possibleChanges, randomData, randomParts } from './random';
import { browserTest, click, confirm } from '../harness/browser';
import { demo, publishLine } from '../harness/models';
import { admin, type Instance } from '../harness/server';

const CASES = Number(process.env.PROPERTY_COUNT ?? 6);
const FIRST_SEED = Number(process.env.PROPERTY_SEED ?? 1);

/** Each variable's text. Only the order of the variables themselves is the server's to choose. */
const textsOf = (variables: Variables) =>
  Object.fromEntries(
    Object.entries(variables).map(([name, value]) => [name, stringifyJson(value)]),
  );

async function storedIn({ id }: Instance) {
  return textsOf(
    (parseJson(await admin.text(`/instances/${id}`)) as { variables: Variables }).variables,
  );
}

browserTest('approving a random form changes only what the person changed', async ({ open }) => {
  const page = await open(demo.hr, '/');
  let changed = 0;
  for (let seed = FIRST_SEED; seed < FIRST_SEED + CASES; seed++) {
    const dice = new Dice(seed * 7919);
    const parts = randomParts(dice);
    const data: Variables = { ...randomData(dice, parts), offered: ['a', 'b'] };
    const form = componentsOf(parts);
    // Only a version with no form takes such data.
    const steps = (seat: string) => ({ look: seat, edit: seat });
    await publishLine('random', { steps: steps('flowable:assignee="demo-hr"') });
    const body = stringifyJson({ key: 'random', variables: data });
    const request = await demo.employee.call<Instance>('POST', '/instances', body);
    const seats = steps('flowable:assignee="demo-hr" bf:form="form"');
    await publishLine('random', { form, steps: seats, isFormOnStart: false });
    await admin.call('POST', `/instances/${request.id}/migrate`, {});

    async function approve(act?: () => Promise<void>) {
      await page.goto(`/app/tasks/${(await demo.hr.taskIn(request)).id}`);
      await act?.();
      await click(page, 'Approve');
      await confirm(page);
      assert.deepEqual(await storedIn(request), textsOf({ ...data, initiator: demo.employee.id }));
    }
    try {
      await approve();
      const changes = possibleChanges(page, parts, data);
      await approve(changes.length > 0 ? dice.pick(changes) : undefined);
      changed += Math.sign(changes.length);
    } catch (thrown) {
      console.log(`PROPERTY_SEED=${seed}\n${JSON.stringify(form)}\n${body}`);
      throw thrown;
    }
  }
  console.log(`${CASES} forms were approved untouched, and ${changed} of them after one change.`);
  assert(changed > CASES / 4);
});
