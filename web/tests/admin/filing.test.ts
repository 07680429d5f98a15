import assert from 'node:assert/strict';
import {
  browserTest,
  card,
  click,
  confirm,
  dialog,
  isTold,
  pick,
  row,
  sees,
} from '../harness/browser';
import { demo, publishLine } from '../harness/models';
import { addUser, admin } from '../harness/server';

browserTest('an assistant files for a plant, whose accountant then leaves', async ({ open }) => {
  await admin.call('PUT', '/departments/north', { name: 'North plant' });
  await admin.call('PUT', '/departments/south', { name: 'South plant' });
  await admin.call('PUT', '/users/chief', { name: 'Plant Chief', department: 'north' });
  await admin.call('PUT', '/users/w1', { name: '张伟', department: 'south', title: 'Accountant' });
  await admin.call('PUT', '/users/w2', {
    name: '张伟',
    department: 'south',
    title: 'Driver',
    manager: 'w1',
  });
  const aide = await addUser('aide', { name: 'Office Aide' });

  const users = await open(admin, '/admin/users?q=chief');
  await click(row(users, 'Plant Chief'), 'Edit');
  await dialog(users).getByLabel('Mobile').fill('138 0000 0001');
  await pick(dialog(users), 'Other departments', 'South plant');
  await confirm(users);
  await sees(row(users, 'Plant Chief'), '13800000001', 'North plant and South plant');
  await admin.call('PUT', '/users/aide', { filesFor: ['chief'] });

  const departments = await open(admin, '/admin/departments?id=south');
  await click(card(departments, 'South plant'), 'Edit');
  await click(dialog(departments), 'Add a post');
  await dialog(departments).getByLabel('Post', { exact: true }).fill('Plant accountant');
  await pick(dialog(departments), 'Held by', '张伟');
  await confirm(departments);
  await sees(card(departments, 'South plant'), 'Plant accountant', '张伟 (Driver)');

  await publishLine('pumps', {
    steps: { pay: 'bf:approvers="post" bf:approverValue="Plant accountant"' },
  });
  const start = await open(aide, '/start/pumps');
  await start.getByLabel('On behalf of').selectOption({ label: 'Plant Chief' });
  await start.getByLabel('For the department').selectOption({ label: 'South plant' });
  await sees(card(start, 'Expected route'), '张伟 (Accountant)');
  await click(start, 'Save for later');
  await click(start, 'Continue');
  await sees(card(start, 'Expected route'), '张伟 (Accountant)');
  await click(start, 'Submit');
  await sees(start, 'Filed by Office Aide');

  const leaving = await open(admin, '/admin/users/w1/hand-over');
  await sees(leaving, 'Open tasks (1)', '张伟 (Driver)', 'South plant · Plant accountant');
  await pick(leaving, 'Successor', 'Demo HR');
  await leaving.getByLabel('as having left').check();
  await click(leaving, 'Hand over');
  await isTold(leaving, 'Handed over');
  await sees(leaving, 'Nothing is left to hand over');
  const { posts } = await admin.call<{ posts: object }>('GET', '/departments/south');
  assert.deepEqual(posts, { 'Plant accountant': [demo.hr.id] });
});
