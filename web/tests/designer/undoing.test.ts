/** Steps that undo other steps. */
import assert from 'node:assert/strict';
import type { Page } from 'playwright-core';
import type { Box } from '../../src/domain/diagram/bpmn';
import {
  browserTest,
  button,
  card,
  chooseFromMore,
  click,
  confirm,
  dialog,
  openTask,
  pick,
  sees,
  seesNo,
} from '../harness/browser';
import { demo } from '../harness/models';
import { startReceiver } from '../harness/outside';
import { becomes } from '../harness/patience';
import { admin, openSteps, publish as publishFile } from '../harness/server';
import { enter, hasAll, publish } from './building';
import {
  addHere,
  addressOf,
  beginDraft,
  canvas,
  checks,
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
import { act, list, overlap, step, titles } from './listing';
import { flows, requestModel, step as approval } from './models';

const SETTING = 'To undo this step';
const REPEATS = 'runs a second time';

const meeting = (key: string, performer: string) =>
  requestModel(
    key,
    `<serviceTask id="book" name="Book the room" ${performer}/>`,
    approval('manager', 'demo-manager'),
    flows('start book manager end'),
  );

const undoing = (page: Page) =>
  panel(page).locator('details', { has: page.getByText('Undoing', { exact: true }) });

const handlersIn = async (page: Page) =>
  (await savedFile(page)).match(/isForCompensation|compensateEventDefinition id|association id/g)
    ?.length ?? 0;

browserTest('the warning offers a handler, which then releases the room', async ({ open }) => {
  const [bookings, releases] = [await startReceiver(), await startReceiver()];
  await admin.call('PUT', '/endpoints/book-room', { url: bookings.url });
  await admin.call('PUT', '/endpoints/release-room', { url: releases.url });
  const xml = meeting('meeting', 'bf:endpoint="book-room"');
  const page = await open(designer, listAddressOf(await beginDraft({ xml })));
  await sees(checks(page), REPEATS);
  await click(checks(page), 'Undo it on a reject');
  await type(page, 'What that does', 'Release the room');
  await enter(undoing(page).getByLabel('Endpoint', { exact: true }), 'release-room');
  await sees(checks(page), 'Ready to publish');
  await seesNo(checks(page), REPEATS);

  await showView(page, 'Try it');
  const trial = page.locator('.trial-panel');
  await pick(trial, 'Start as', 'Demo Employee');
  await trial.getByLabel('Amount').fill('5');
  await click(trial, 'Start');
  await click(card(page, 'Book the room'), 'Succeed');
  await click(trial, 'Refuse');
  await click(card(page, 'Release the room'), 'Succeed');
  await sees(card(page, 'What has happened'), 'Undone: Book the room');
  await publish(page);

  const request = await demo.employee.start('meeting', { amount: 5 });
  await becomes(async () => (await openSteps(request)).join(), 'manager');
  const task = await openTask({ open }, demo.manager, request);
  await click(task, 'Reject');
  await sees(dialog(task), 'Release the room');
  await dialog(task).getByRole('textbox').fill('A smaller room will do.');
  await confirm(task);
  await becomes(() => Promise.resolve(releases.calls.length), 1);
  assert.equal(bookings.calls.length, 1);
});

browserTest('a handler is a setting of its card, and goes where that goes', async ({ open }) => {
  await publishFile(meeting('rooms', 'bf:topic="book"'));
  const page = await open(designer, listAddressOf(await beginDraft({ key: 'rooms' })));
  await step(page, 'Book the room').click();
  await choose(page, SETTING, 'Ask an external worker');
  await type(page, 'What that does', 'Release the room');
  await sees(step(page, 'Book the room'), 'To undo it: Release the room');
  await seesNo(checks(page), REPEATS);
  hasAll(await savedFile(page), 'bf:topic="book-undo"');

  await chooseFromMore(page, 'Compare with the published version');
  const changes = dialog(page).getByRole('complementary');
  await sees(changes, 'Release the room', 'Undoes “Book the room”');
  await becomes(() => changes.getByRole('listitem').count(), 1);
  await page.keyboard.press('Escape');

  await act(page, 'Book the room', 'Duplicate');
  await sees(step(page, 'Book the room 2'), 'To undo it: Release the room 2');
  await act(page, 'Book the room', 'Delete');
  await act(page, 'Book the room 2', 'Move down');
  await becomes(() => titles(page), 'Submit, Manager, Book the room 2, End');
  await becomes(() => handlersIn(page), 3);

  await choose(page, SETTING, 'Ask a person');
  await click(panel(page), 'Choose who does it');
  await sees(panel(page), 'This undoes', 'Who does it');
  await seesNo(panel(page), 'May reject to');
  await click(panel(page), 'Book the room 2');
  await choose(page, SETTING, 'Do nothing');
  await seesNo(list(page), 'To undo it');
  await becomes(() => handlersIn(page), 0);
  await button(page, 'Undo').click();
  await sees(list(page), 'To undo it: Release the room 2');
});

/** With no diagram. One handler serves two steps. */
const TRIP = requestModel(
  'travel',
  `<transaction id="trip" name="Trip" bf:rejectScope="open"><startEvent id="in"/>
    <serviceTask id="hotel" name="Hotel" bf:topic="hotel"/>
    <serviceTask id="flight" name="Flight" bf:topic="flight"/>
    <serviceTask id="refund" name="Refund" bf:topic="refund" isForCompensation="true"/>
    <boundaryEvent id="a" attachedToRef="hotel"><compensateEventDefinition/></boundaryEvent>
    <boundaryEvent id="b" attachedToRef="flight"><compensateEventDefinition/></boundaryEvent>
    <endEvent id="off"><cancelEventDefinition/></endEvent>${flows('in hotel flight off')}
    <association sourceRef="a" targetRef="refund"/><association id="link" sourceRef="b" targetRef="refund"/>
  </transaction>`,
  flows('start trip end'),
);

async function boxOf(page: Page, id: string) {
  return (await shape(page, id).locator('.djs-visual').first().boundingBox()) as Box;
}

browserTest('a transaction is drawn, tidied and given its way out', async ({ open }) => {
  const page = await open(designer, addressOf(await beginDraft({ xml: TRIP })));
  await sees(checks(page), 'nothing says where the request goes then');
  await shape(page, 'link').waitFor({ state: 'attached' });
  const cancelled = await addHere(page, 'trip', 'When it is called off');
  await seesNo(checks(page), 'nothing says where');
  const last = await addHere(page, cancelled, 'End and undo steps');
  await choose(page, 'Step to undo', 'Trip');
  await becomes(async () => (await savedFile(page)).includes('activityRef="trip"'), true);

  await click(canvas(page), 'Tidy up');
  const isClear = async () => {
    const boxes = await Promise.all(
      ['hotel', 'flight', 'refund', last].map((id) => boxOf(page, id)),
    );
    return boxes.every((a) => boxes.every((b) => a === b || !overlap(a, b)));
  };
  await becomes(isClear, true);

  await select(page, 'b');
  await sees(panel(page), 'When it is undone');
  await select(page, 'flight');
  await choose(page, SETTING, 'Do nothing');
  await select(page, 'hotel');
  await becomes(() => undoing(page).getByLabel('What that does').inputValue(), 'Refund');
  await page.locator('.djs-context-pad [data-action="delete"]').click();
  await shape(page, 'refund').waitFor({ state: 'detached' });
});
