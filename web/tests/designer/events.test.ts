/** Escalations, conditions and mapped failures, from the click to the engine. */
import assert from 'node:assert/strict';
import type { Page } from 'playwright-core';
import { hasAll, publish, tick } from './building';
import {
  addHere,
  addressOf,
  beginDraft,
  choose,
  designer,
  listAddressOf,
  panel,
  savedFile,
  select,
  shape,
  showView,
  type,
} from './drawing';
import { flows, requestModel, step } from './models';
import { browserTest, card, click, pick, sees } from '../harness/browser';
import { demo } from '../harness/models';
import { openSteps } from '../harness/server';

/** Its middle belongs to what lies inside it. */
async function selectFrame(page: Page, id: string) {
  const { x = 0, y = 0 } =
    (await shape(page, id).locator('.djs-visual').first().boundingBox()) ?? {};
  await page.mouse.click(x + 30, y + 3);
  await shape(page, id).and(page.locator('.selected')).waitFor();
}

async function routeToBoss(page: Page, from: string) {
  await select(page, from);
  await page.locator('.djs-context-pad [data-action="append.more"]').click();
  await page.locator('.djs-popup').getByText('Boss', { exact: true }).click();
}

const REVIEW = requestModel(
  'escalating',
  `<subProcess id="review" name="Review"><startEvent id="in"/><endEvent id="out"/>
    ${step('legal', 'demo-lawyer')}${step('finance', 'demo-cfo')}${flows('in legal finance out')}
  </subProcess>`,
  step('boss', 'demo-ceo'),
  flows('start review end'),
  flows('boss end'),
);

browserTest('an escalation and a condition each get the boss a task', async ({ open }) => {
  const page = await open(designer, addressOf(await beginDraft({ xml: REVIEW })));
  await addHere(page, 'legal', 'Escalate');
  await page.keyboard.press('Escape');
  await type(page, 'Escalation code', 'risk');
  await selectFrame(page, 'review');
  const heard = await addHere(page, 'review', 'When it escalates');
  await page.keyboard.press('Escape');
  await type(page, 'Escalation code', 'risk');
  await tick(page, 'It cancels the step', false);
  await routeToBoss(page, heard);

  await selectFrame(page, 'review');
  const large = await addHere(page, 'review', 'When a condition comes true');
  await page.keyboard.press('Escape');
  await choose(page, 'Field', 'Amount');
  await choose(page, 'Comparison', 'is at least');
  await panel(page).getByLabel('Value').fill('5000');
  await panel(page).getByLabel('Value').blur();
  await tick(page, 'It cancels the step', false);
  await routeToBoss(page, large);
  await publish(page);

  const small = await demo.employee.start('escalating', { amount: 1 });
  assert.deepEqual(await openSteps(small), ['legal']);
  await demo.lawyer.act('approve', small);
  assert.deepEqual((await openSteps(small)).sort(), ['boss', 'finance']);
  const big = await demo.employee.start('escalating', { amount: 5000 });
  assert.deepEqual((await openSteps(big)).sort(), ['boss', 'legal']);
});

const PAYING = requestModel(
  'paying',
  '<serviceTask id="pay" name="Pay" bf:topic="pay"/>',
  `<subProcess id="handler" triggeredByEvent="true"><endEvent id="over"/>
    <startEvent id="asked"><messageEventDefinition messageRef="stop"/></startEvent>${flows('asked over')}
  </subProcess>`,
  `<subProcess id="bids" name="Bids"><multiInstanceLoopCharacteristics><loopCardinality>3</loopCardinality>
    </multiInstanceLoopCharacteristics><startEvent id="in"/>
    <endEvent id="won"><terminateEventDefinition/></endEvent>${flows('in won')}</subProcess>`,
  flows('start pay bids end'),
);

browserTest('failures, ends of repeats and events on a handler are set', async ({ open }) => {
  const page = await open(designer, addressOf(await beginDraft({ xml: PAYING })));
  await select(page, 'pay');
  await click(panel(page).getByRole('group', { name: 'Failures that become errors' }), 'Add');
  await type(page, 'What the failure names', 'NoFunds');
  await type(page, 'Error code', 'declined');
  await select(page, 'won');
  await tick(page, 'End all runs of the repeated step around it');
  await selectFrame(page, 'handler');
  await addHere(page, 'handler', 'When time runs out');
  await page.keyboard.press('Escape');
  hasAll(
    await savedFile(page),
    'errorCode="declined">NoFunds</flowable:mapException>',
    'flowable:terminateMultiInstance="true"',
    'attachedToRef="handler"',
  );
});

const AWAITING = requestModel(
  'awaiting',
  `<intermediateCatchEvent id="large" name="Large"><conditionalEventDefinition>
    <condition>=amount >= 5000</condition></conditionalEventDefinition></intermediateCatchEvent>`,
  step('boss', 'demo-ceo'),
  flows('start large boss end'),
);

browserTest('a wait for a condition is listed in words, and can be tried', async ({ open }) => {
  const page = await open(designer, listAddressOf(await beginDraft({ xml: AWAITING })));
  await sees(page, 'Until Amount is at least 5000');
  await showView(page, 'Try it');
  await pick(page, 'Start as', 'Demo Employee');
  await page.getByLabel('Amount').fill('120');
  await click(page, 'Start');
  await click(card(page, 'Large'), 'Let it come true');
  await sees(card(page, 'Boss'), 'Approve');
});
