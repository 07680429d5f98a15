/** Loops, collected lists and a step's inputs and outputs, from the click to the engine. */
import assert from 'node:assert/strict';
import type { Page } from 'playwright-core';
import {
  addressOf,
  beginDraft,
  checks,
  choose,
  designer,
  openSection,
  panel,
  savedFile,
  select,
  type,
} from './drawing';
import { hasAll, publish } from './building';
import { flows, requestModel, step } from './models';
import { browserTest, click, sees } from '../harness/browser';
import { demo } from '../harness/models';
import { openSteps } from '../harness/server';

const REVIEW = requestModel(
  'repeating',
  step('manager', 'demo-manager'),
  step(
    'board',
    'demo-cfo,demo-ceo',
    'bf:onReject="group"',
    '<multiInstanceLoopCharacteristics/>',
  ).replace('bf:writes="none"', 'bf:writes="purpose"'),
  flows('start manager board end'),
);

async function addOutput(page: Page, name: string, value: string) {
  await openSection(page, 'Inputs and outputs');
  await click(
    panel(page).getByRole('group', { name: 'Set in the request when it finishes' }),
    'Add',
  );
  await type(page, 'Variable', name);
  await type(page, 'Text or formula', value);
}

browserTest('a step repeats and sets an output, and a countersign collects', async ({ open }) => {
  const page = await open(designer, addressOf(await beginDraft({ xml: REVIEW })));
  await select(page, 'manager');
  await openSection(page, 'Repeating');
  await choose(page, 'This step runs', 'Again and again, while a condition holds');
  await sees(checks(page), /nothing says when it stops/);
  await type(page, 'It repeats while', '= amount > 100');
  await type(page, 'At most this many times', '2');
  await addOutput(page, 'checks', '= loopCounter + 1');

  await select(page, 'board');
  await openSection(page, 'Each signer’s answers');
  await click(panel(page), 'Add a list');
  await type(page, 'Name of the list', 'opinions');
  await type(page, 'Variable or formula', 'purpose');
  await click(panel(page), 'Add a value');
  await panel(page).getByLabel('Variable or formula').nth(1).fill('= task.assignee');
  await panel(page).getByLabel('Under the name').nth(1).fill('by');
  await panel(page).getByLabel('Under the name').nth(1).blur();

  hasAll(await savedFile(page), 'loopMaximum="2"', '<bf:output name="checks"', 'target="by"');
  await publish(page);

  const request = await demo.employee.start('repeating', { amount: 500, purpose: 'Pens' });
  await demo.manager.act('approve', request);
  assert.deepEqual(await openSteps(request), ['manager (round 2)']);
  await demo.manager.act('approve', request);
  await demo.ceo.act('approve', request, { variables: { purpose: 'Red' } });
  await demo.cfo.act('approve', request, { variables: { purpose: 'Blue' } });

  const { variables } = await demo.employee.call<{ variables: object }>(
    'GET',
    `/instances/${request.id}`,
  );
  assert.deepEqual(variables, {
    amount: 500,
    purpose: 'Pens',
    checks: 2,
    opinions: [
      { purpose: 'Blue', by: 'demo-cfo' },
      { purpose: 'Red', by: 'demo-ceo' },
    ],
  });
});

browserTest('a list of single values outlasts an edit', async ({ open }) => {
  const xml = REVIEW.replace('"repeating"', '"values"').replace(
    '<multiInstanceLoopCharacteristics/>',
    `<multiInstanceLoopCharacteristics><extensionElements>
      <f:variableAggregation xmlns:f="http://flowable.org/bpmn" target="all" bf:value="= purpose"/>
    </extensionElements></multiInstanceLoopCharacteristics>`,
  );
  const page = await open(designer, addressOf(await beginDraft({ xml })));
  await select(page, 'board');
  await openSection(page, 'Each signer’s answers');
  await type(page, 'Name of the list', 'purposes');
  hasAll(await savedFile(page), 'target="purposes"', 'bf:value="= purpose"');
});
