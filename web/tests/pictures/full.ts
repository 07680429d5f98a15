/** Every page and the main dialogs, with the demo in them. */
import { demo, publishLine, startExpense } from '../harness/models';
import { startReceiver } from '../harness/outside';
import { admin } from '../harness/server';
import { fromMore, onEveryDevice, press, takePictures } from './camera';
import { contractAfter, rejectToStart, taskAddress } from './story';

const atBoard = await contractAfter('Fleet lease', [
  [demo.manager],
  [demo.accountant],
  [demo.lawyer],
  [demo.cfo],
]);
const secondRound = await contractAfter('Cold storage', [
  [demo.manager, 'Agreed.'],
  [demo.accountant],
]);
await rejectToStart(demo.cfo, secondRound, { comment: 'The deposit is missing.' });
await demo.employee.act('approve', secondRound, { variables: { amount: 201500 } });
await demo.employee.call('POST', `/instances/${secondRound.id}/attachments?name=quote.pdf`, '%PDF');
await demo.employee.call('POST', `/instances/${secondRound.id}/copy`, { users: ['demo-hr'] });
const returned = await startExpense('Site visit');
await demo.manager.act('approve', returned);
await rejectToStart(demo.accountant, returned, { comment: 'Please add the hotel bill.' });
await publishLine('orphan', { steps: { sign: 'bf:approvers="manager" bf:onNobody="admin"' } });
await demo.ceo.start('orphan', {}, { name: 'New laptop' });
await publishLine('orphan', { steps: { approve: 'flowable:assignee="demo-cfo"' } });
const refused = await startExpense('Conference');
await demo.manager.act('refuse', refused, { comment: 'Not this quarter.' });
await admin.call('PUT', '/users/demo-director', { substitute: 'demo-cfo' });
await admin.call('PUT', '/users/erp', { name: 'ERP', roles: ['service'], serviceAccount: true });
await admin.call('POST', '/tokens', { user: 'erp', name: 'Purchase orders' });
await admin.call('PUT', '/endpoints/erp', {
  url: (await startReceiver()).url,
  events: ['instance.ended'],
});

const ADMIN_PAGES = [
  'departments',
  'substitutes',
  'import',
  'service-accounts',
  'tenants',
  'endpoints',
  'jobs',
  'messages',
  'dead-letters',
];
const deciding = { account: demo.manager, address: await taskAddress(demo.manager, secondRound) };
const amending = { account: demo.employee, address: await taskAddress(demo.employee, returned) };
const trail = { account: demo.admin, address: `/audit/requests/${secondRound.id}` };
const users = { account: demo.admin, address: '/admin/users' };

await takePictures(
  onEveryDevice([
    { name: 'sign-in', address: '/' },
    { name: 'catalogue', account: demo.employee, address: '/start' },
    { name: 'start-expense', account: demo.employee, address: '/start/expense' },
    {
      name: 'start-leave',
      account: demo.employee,
      address: '/start/leave',
      prepare: press(/^(Submit|提交)$/),
    },
    { name: 'todo', account: demo.manager, address: '/' },
    { name: 'done', account: demo.manager, address: '/done' },
    { name: 'started', account: demo.employee, address: '/started' },
    { name: 'copied', account: demo.hr, address: '/copied' },
    {
      name: 'request',
      account: demo.employee,
      address: `/requests/${secondRound.id}`,
      prepare: press(/progress|进度/),
    },
    { name: 'ended', account: demo.employee, address: `/requests/${refused.id}` },
    { name: 'task', ...deciding },
    { name: 'approve', ...deciding, prepare: press(/^(Approve|同意)$/) },
    { name: 'refuse', ...deciding, prepare: fromMore(/Refuse|拒绝/) },
    { name: 'add-signer', ...deciding, prepare: fromMore(/Add a signer|加签/) },
    {
      name: 'reject',
      account: demo.ceo,
      address: await taskAddress(demo.ceo, atBoard),
      prepare: press(/Reject|驳回/),
    },
    { name: 'amend', ...amending },
    { name: 'resubmit', ...amending, prepare: press(/Resubmit|重新提交/) },
    { name: 'search', account: demo.admin, address: '/audit/requests' },
    { name: 'trail', ...trail },
    { name: 'move', ...trail, prepare: fromMore(/Move|调整/) },
    { name: 'dashboard', account: demo.admin, address: '/audit/dashboard' },
    { name: 'stuck', account: demo.admin, address: '/admin/stuck' },
    { name: 'processes', account: demo.admin, address: '/admin/processes' },
    {
      name: 'migration',
      account: demo.admin,
      address: '/admin/processes/orphan',
      prepare: press(/Dry run|试运行/),
    },
    { name: 'users', ...users },
    { name: 'user', ...users, prepare: press(/^(Edit|编辑)$/) },
    { name: 'groups', account: demo.admin, address: '/admin/groups' },
    { name: 'account', account: demo.director, address: '/account' },
    { name: 'changes', account: demo.auditor, address: '/audit/changes' },
    ...ADMIN_PAGES.map((name) => ({ name, account: admin, address: `/admin/${name}` })),
    ...['endpoints', 'jobs', 'messages', 'dead-letters'].map((name) => ({
      name,
      account: demo.admin,
      address: `/admin/${name}`,
    })),
  ]),
);
