import assert from 'node:assert/strict';
import {
  browserTest,
  click,
  confirm,
  dialog,
  fitsTheScreen,
  isTold,
  row,
  sees,
  seesNo,
} from '../harness/browser';
import { demo, startExpense } from '../harness/models';
import { publishService, startReceiver } from '../harness/outside';
import { eventually } from '../harness/patience';
import { admin, fetchInstance, openSteps } from '../harness/server';

const itemCount = async (route: string) =>
  (await admin.call<{ items: unknown[] }>('GET', route)).items.length;

const reaches = (request: { id: string }, step: string) =>
  eventually(async () => (await openSteps(request)).includes(step));

browserTest('an endpoint is added, tested, changed and deleted', async ({ open }) => {
  const receiver = await startReceiver(403);
  const page = await open(demo.admin, '/admin/endpoints');
  await sees(page, 'No endpoint is registered', 'Not set up');
  await click(page, 'Add an endpoint');
  await dialog(page).getByLabel('Name').fill('erp');
  await dialog(page).getByLabel('URL').fill(receiver.url);
  await dialog(page).getByLabel('Request rejected').check();
  await dialog(page).getByLabel('More events').fill('task.*');
  await dialog(page).getByLabel('Headers').fill('X-Key');
  await click(dialog(page), 'Save');
  await sees(dialog(page), 'is not of the form Name: value');
  await dialog(page).getByLabel('Headers').fill('X-Key: a:b');
  await click(dialog(page), 'Save');
  await sees(dialog(page), /^whsec_/);
  await click(dialog(page), 'Close');

  await click(row(page, 'erp'), 'Test');
  await isTold(page, 'HTTP 403');
  await click(row(page, 'erp'), 'Edit');
  await dialog(page).getByLabel('Pause it').check();
  await confirm(page);
  await sees(row(page, 'erp'), 'Paused', 'Request rejected · task.*');
  receiver.status = 200;
  await click(row(page, 'erp'), 'Test');
  await isTold(page, 'The test was accepted');
  assert.equal(receiver.calls.at(-1)?.['x-key'], 'a:b', 'A change keeps the headers.');

  await click(row(page, 'erp'), 'Delete');
  await confirm(page);
  await sees(page, 'No endpoint is registered');
});

browserTest('a dead job is retried, and another is skipped', async ({ open }) => {
  const receiver = await startReceiver(400);
  await admin.call('PUT', '/endpoints/stock', { url: receiver.url });
  await publishService('reserve', 'name="Reserve stock" bf:endpoint="stock"');
  const retried = await admin.start('reserve', {}, { businessKey: 'R-1' });
  const skipped = await admin.start('reserve', {}, { businessKey: 'R-2' });
  await eventually(async () => (await itemCount('/jobs?state=dead')) === 2);

  const page = await open(demo.admin, '/admin/jobs');
  await sees(row(page, 'ORDER-2'), 'Timer', 'Scheduled');
  await page.getByRole('tab', { name: 'Dead' }).click();
  await seesNo(page, 'ORDER-2');
  await sees(row(page, 'R-1'), 'Reserve stock', 'Endpoint stock', 'HTTP 400');
  await click(row(page, 'R-1'), 'Retry');
  await isTold(page, 'It failed again');
  await row(page, 'R-1').getByRole('link').click();
  await sees(page, 'The automatic step “Reserve stock” has failed');
  await page.getByRole('link', { name: 'See the failure' }).click();
  await sees(page, 'R-1');
  await seesNo(page, 'R-2');
  await click(page, 'Show all');
  receiver.status = 200;
  await click(row(page, 'R-1'), 'Retry');
  await isTold(page, 'The job has run');
  await reaches(retried, 'check');

  await click(row(page, 'R-2'), 'Skip the step');
  await dialog(page).getByLabel('Variables').fill('{"shelf": 7}');
  await dialog(page).getByLabel('Reason').fill('Reserved by telephone.');
  await confirm(page);
  await sees(page, 'There is no such job');
  assert.equal((await fetchInstance(skipped)).variables.shelf, 7);
});

browserTest(
  'an order is paid from the page, and an early payment is discarded',
  async ({ open }) => {
    const order = await demo.accountant.start('order', {}, { businessKey: 'ORDER-7' });
    const page = await open(demo.admin, '/admin/messages');
    await click(page, 'Send a message');
    await dialog(page).getByLabel('Message name').fill('paymentReceived');
    await dialog(page).getByLabel('Correlation key').fill('ORDER-7');
    await dialog(page).getByLabel('Variables').fill('{"paid": 199.10');
    await click(dialog(page), 'Send');
    await sees(dialog(page), 'not a JSON object');
    await dialog(page).getByLabel('Variables').fill('{"paid": 199.10}');
    await confirm(page);
    await isTold(page, 'Delivered');
    assert.match(await admin.text(`/instances/${order.id}`), /"paid":199\.10\b/);

    await click(row(page, 'ORDER-3'), 'Discard');
    await confirm(page);
    await sees(page, 'No message is waiting');
    const trail = await open(demo.auditor, `/audit/requests/${order.id}`);
    await sees(trail, /^paymentReceived$/, 'Correlation id');
  },
);

browserTest('dead letters are read, retried and discarded in Chinese', async ({ open }) => {
  const receiver = await startReceiver(404);
  await admin.call('PUT', '/endpoints/crm', { url: receiver.url, events: ['instance.started'] });
  for (const name of ['One', 'Two']) await startExpense(name);
  await eventually(async () => (await itemCount('/dead-letters?kind=event')) === 2);

  const page = await open(demo.admin, '/admin/dead-letters', { language: 'zh-CN' });
  await sees(row(page, 'paymentReceived'), '已不再等待');
  await click(row(page, 'paymentReceived'), '详情');
  await sees(dialog(page), 'demo-payment-2');
  await click(dialog(page), '关闭');
  await click(row(page, 'paymentReceived'), '丢弃');
  await confirm(page);
  await seesNo(page, 'paymentReceived');

  await click(row(page, 'crm').first(), '重试');
  await isTold(page, '重试仍然失败');
  await sees(row(await open(demo.admin, '/admin/endpoints'), 'crm'), 'Failing', 'HTTP 404');
  receiver.status = 200;
  await click(row(page, 'crm').first(), '重试');
  await isTold(page, '已投递');
  await click(page, '重发全部事件和通知');
  await confirm(page);
  await sees(page, '没有死信');
  await eventually(() => receiver.calls.length === 5);
});

browserTest('the pages fit a phone', async ({ open }) => {
  await admin.call('PUT', '/endpoints/long', { url: `http://127.0.0.1:1/${'a'.repeat(200)}` });
  await admin.call('POST', '/process-messages', {
    messageName: 'm'.repeat(200),
    correlationKey: 'k'.repeat(200),
  });
  for (const address of ['endpoints', 'jobs', 'messages']) {
    const page = await open(demo.admin, `/admin/${address}`, { isPhone: true });
    await page.getByRole('table').waitFor();
    await fitsTheScreen(page);
  }
});
