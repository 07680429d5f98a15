import assert from 'node:assert/strict';
import {
  browserTest,
  button,
  card,
  click,
  confirm,
  fitsTheScreen,
  sees,
  seesNo,
} from '../harness/browser';
import { demo, publishLine } from '../harness/models';
import { openSteps } from '../harness/server';

const BY_MANAGER = 'flowable:assignee="demo-manager"';
const BY_HR = 'flowable:assignee="demo-hr"';

browserTest('a suspended process cannot be started until it is resumed', async ({ open }) => {
  const page = await open(demo.admin, '/admin/processes');
  const row = page.getByRole('row', { name: 'Leave' });
  await click(row, 'Suspend');
  await confirm(page);
  await sees(row, 'Suspended');
  const catalogue = await open(demo.employee, '/start');
  await sees(catalogue, 'Contract');
  await seesNo(catalogue, 'Leave 请假');

  await click(row, 'Resume');
  await sees(row, 'Accepted');
  await catalogue.reload();
  await sees(catalogue, 'Leave 请假');
});

browserTest('requests move to a newer version, after a dry run and a mapping', async ({ open }) => {
  await publishLine('moving', { steps: { check: BY_MANAGER, file: BY_HR } });
  const early = await demo.employee.start('moving');
  const late = await demo.employee.start('moving', {}, { name: 'Nearly filed' });
  await demo.manager.act('approve', late);
  await publishLine('moving', { steps: { check: BY_MANAGER, archive: BY_HR } });

  const page = await open(demo.admin, '/admin/processes', { isPhone: true });
  await sees(page, '2 on older versions');
  await page.getByRole('link', { name: 'Move to a newer version' }).click();
  await click(page, 'Dry run');
  await sees(
    card(page, 'Result'),
    '1 can be moved, 1 cannot',
    'Nearly filed',
    'The request is at “file”, and the new version has no such place',
  );
  await fitsTheScreen(page);

  await page.getByLabel('Where “file” goes').selectOption('archive');
  await button(page, 'Move 1 request').waitFor({ state: 'detached' });
  await click(page, 'Dry run');
  await sees(card(page, 'Result'), '2 can be moved');
  assert.deepEqual(await openSteps(late), ['file']);

  await click(page, 'Move 2 requests');
  await confirm(page);
  await sees(page, '2 moved', 'No request runs on an older version');
  await demo.manager.act('approve', early);
  for (const request of [early, late]) assert.deepEqual(await openSteps(request), ['archive']);
  await page.goto(`/app/audit/requests/${late.id}`);
  await sees(card(page, 'Operations'), 'From version 1 to version 2');
});
