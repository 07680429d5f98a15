/** While one admin has a dialog open, another saves a change. Both changes count. */
import assert from 'node:assert/strict';
import { browserTest, card, click, confirm, dialog, pick, row, sees } from '../harness/browser';
import { demo } from '../harness/models';
import { admin } from '../harness/server';

const save = (route: string, body: object) => admin.call('PUT', route, body);

async function isStored(route: string, wanted: object) {
  const stored = await admin.call<object>('GET', route);
  assert.deepEqual(stored, { ...stored, ...wanted });
}

browserTest('a group keeps the other’s member, and stays deleted', async ({ open }) => {
  await save('/groups/buyers', { name: 'Buyers', members: ['demo-hr', 'demo-ceo'] });
  const page = await open(demo.admin, '/admin/groups');
  const edit = async () => {
    await click(row(page, 'buyers'), 'Edit');
    await sees(dialog(page), 'Demo HR');
  };
  await edit();
  await save('/groups/buyers', { members: ['demo-hr', 'demo-ceo', 'demo-manager'] });
  await dialog(page).getByLabel('Name').first().fill('Purchasing');
  await confirm(page);
  await isStored('/groups/buyers', {
    name: 'Purchasing',
    members: ['demo-ceo', 'demo-hr', 'demo-manager'],
  });

  await edit();
  await save('/groups/buyers', { name: 'Sourcing', members: { remove: ['demo-ceo'] } });
  await dialog(page).getByRole('button', { name: 'Demo Manager' }).click();
  await pick(dialog(page), 'Members', 'Demo Director');
  await confirm(page);
  await isStored('/groups/buyers', { name: 'Sourcing', members: ['demo-director', 'demo-hr'] });

  await edit();
  await admin.call('DELETE', '/groups/buyers');
  await click(dialog(page), 'Save');
  await sees(dialog(page), 'There is no group “buyers”');
});

browserTest('a role that the other took from a user is not given back', async ({ open }) => {
  await save('/users/ada', { name: 'Ada', roles: ['admin'] });
  const page = await open(demo.admin, '/admin/users');
  await click(row(page, 'Ada'), 'Edit');
  await save('/users/ada', { roles: [], groups: ['new'], hasLeft: true });
  await dialog(page).getByRole('checkbox', { name: 'Auditor' }).check();
  await confirm(page);
  await isStored('/users/ada', { roles: ['auditor'], groups: ['new'], hasLeft: true });
});

browserTest('a service account that the other retired stays retired', async ({ open }) => {
  await save('/users/crm', { name: 'CRM', serviceAccount: true, roles: ['service', 'admin'] });
  const page = await open(demo.admin, '/admin/service-accounts');
  await click(page.getByRole('region', { name: 'CRM' }), 'Edit');
  await save('/users/crm', { roles: ['service'], hasLeft: true });
  await dialog(page).getByLabel('Name').first().fill('Sales');
  await confirm(page);
  await isStored('/users/crm', { name: 'Sales', roles: ['service'], hasLeft: true });
});

browserTest('a renamed department keeps the other’s new head', async ({ open }) => {
  await save('/departments/lab', { name: 'Laboratory', head: 'demo-hr' });
  const page = await open(demo.admin, '/admin/departments');
  await page.getByText('Laboratory').first().click();
  await click(card(page, 'Laboratory'), 'Edit');
  await save('/departments/lab', { head: 'demo-ceo' });
  await dialog(page).getByLabel('Name').first().fill('Research');
  await confirm(page);
  await isStored('/departments/lab', { name: 'Research', head: 'demo-ceo' });
});

browserTest('an endpoint keeps the other’s address, events, header and pause', async ({ open }) => {
  const settings = { url: 'http://127.0.0.1:9/a', headers: { 'X-Old': '1' } };
  await save('/endpoints/books', settings);
  const page = await open(demo.admin, '/admin/endpoints');
  await click(row(page, 'books'), 'Edit');
  const theirs = { url: 'http://127.0.0.1:9/b', paused: true };
  await save('/endpoints/books', {
    ...theirs,
    events: ['instance.*'],
    headers: { 'X-Old': '1', 'X-Theirs': '2' },
  });
  await dialog(page).getByLabel('More events').fill('task.*');
  await dialog(page).getByRole('checkbox', { name: 'X-Old' }).check();
  await dialog(page).getByRole('textbox', { name: 'Headers' }).fill('X-Mine: 3');
  await confirm(page);
  await isStored('/endpoints/books', {
    ...theirs,
    events: ['instance.*', 'task.*'],
    headerNames: ['X-Theirs', 'X-Mine'],
  });
});
