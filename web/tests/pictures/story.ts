/** Requests at the moments that are worth a picture. */
import { demo } from '../harness/models';
import type { Account } from '../harness/server';

export async function contractAfter(name: string, approvals: [Account, string?][]) {
  const variables = {
    title: name,
    counterparty: 'Example Logistics',
    amount: 186000,
    terms: 'Two years, paid quarterly. 为期两年，按季付款。',
  };
  const request = await demo.employee.start('contract', variables, { name });
  for (const [account, comment] of approvals) await account.act('approve', request, { comment });
  return request;
}

export async function rejectToStart(account: Account, request: { id: string }, body: object) {
  const { id } = await account.taskIn(request);
  const { items } = await account.call<{ items: { id: string; isStart: boolean }[] }>(
    'GET',
    `/tasks/${id}/reject-targets`,
  );
  const targets = items.filter(({ isStart }) => isStart).map((target) => target.id);
  await account.act('reject', request, { ...body, targets });
}

export async function taskAddress(account: Account, request: { id: string }): Promise<string> {
  return `/tasks/${(await account.taskIn(request)).id}`;
}
