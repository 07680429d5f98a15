/** What the designer says of the names and the keys that the server has. */
import assert from 'node:assert/strict';
import { addressOf, beginDraft, canvas, checks, designer, panel, select, type } from './drawing';
import {
  browserTest,
  button,
  click,
  confirm,
  dialog,
  pick,
  sees,
  seesNo,
} from '../harness/browser';
import { becomes } from '../harness/patience';
import { admin, publish } from '../harness/server';

const fileOf = (...processes: string[]) =>
  `<definitions xmlns="http://www.omg.org/spec/BPMN/20100524/MODEL"
    xmlns:bf="urn:backflow:bpmn:1" targetNamespace="urn:test">${processes.join('')}</definitions>`;

function processOf(key: string, steps: Record<string, string>) {
  const ids = [`${key}Start`, ...Object.keys(steps), `${key}End`];
  const flows = ids
    .slice(1)
    .map(
      (id, index) => `<sequenceFlow id="to-${id}" sourceRef="${ids[index]}" targetRef="${id}"/>`,
    );
  const tasks = Object.entries(steps).map(([id, rest]) => `<${rest} id="${id}" name="${id}"/>`);
  return `<process id="${key}" name="${key}"><startEvent id="${key}Start"/>${tasks.join('')}
    <endEvent id="${key}End"/>${flows.join('')}</process>`;
}

browserTest('unknown names and leavers are marked, until they are mended', async ({ open }) => {
  await admin.call('PUT', '/users/wu', { name: 'Wu Min', hasLeft: true });
  const xml = fileOf(
    processOf('named', {
      Legal:
        'userTask bf:approvers="people" bf:approverValue="demo-hr,wu,nobody" bf:onNobody="pass"',
      Book: 'serviceTask bf:endpoint="erpp"',
    }),
  );
  const page = await open(designer, addressOf(await beginDraft({ xml })));
  await sees(checks(page), '2 errors', '1 warning');
  await canvas(page).getByTitle('“nobody”, which does not exist').waitFor();

  await select(page, 'Legal');
  const wrong = panel(page).locator('.chip.is-wrong');
  await sees(wrong, 'Wu Min');
  await becomes(() => wrong.allTextContents(), ['Wu Minhas left', 'nobodydoes not exist']);
  await wrong.last().getByRole('button').click();
  await wrong.filter({ hasText: 'Wu Min' }).getByRole('button').click();
  await pick(panel(page), 'People', 'Demo CEO');
  await sees(checks(page), 'Ready to publish');
  await becomes(() => wrong.count(), 0);

  await select(page, 'Book');
  await sees(panel(page), '“erpp” does not exist.');
  await admin.call('PUT', '/endpoints/erp', { url: 'https://erp.example.com' });
  await type(page, 'Endpoint', 'erp');
  await seesNo(checks(page), '1 warning');
  await seesNo(panel(page), 'does not exist');
});

browserTest('publishing asks before it replaces the second process of a file', async ({ open }) => {
  const step = 'userTask bf:approvers="manager"';
  await publish(fileOf(processOf('paying', { Cashier: step })));
  const xml = fileOf(processOf('buying', { Buyer: step }), processOf('paying', { Payer: step }));
  const page = await open(designer, addressOf(await beginDraft({ xml })));
  await click(page, 'Publish');
  await sees(dialog(page), 'Version 1 of “paying” is in use');
  await becomes(() => button(dialog(page), 'Publish version 1').isDisabled(), true);
  await click(dialog(page), 'Compare');
  await sees(dialog(page).getByRole('complementary'), 'Cashier');
  await page.keyboard.press('Escape');

  await click(page, 'Publish');
  await dialog(page).getByLabel('Replace it all the same').check();
  await confirm(page);
  assert.equal((await admin.call<{ version: number }>('GET', '/models/paying')).version, 2);
});
