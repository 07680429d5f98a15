import assert from 'node:assert/strict';
import type { Page } from 'playwright-core';
import { browserTest, card, click, confirm, sees } from '../harness/browser';
import { demo, flowsThrough, modelOf } from '../harness/models';
import { fetchInstance, publish } from '../harness/server';

const MARKER = 'Swordfish';

const form = JSON.stringify({
  type: 'default',
  components: [
    { type: 'textfield', key: 'who', label: 'Candidate' },
    { type: 'textfield', key: 'salary', label: 'Salary' },
  ],
});

/** The whole document counts, with what is not in view. */
async function lacksMarker(page: Page, ...loaded: string[]) {
  await sees(page, ...loaded);
  assert.doesNotMatch(await page.content(), new RegExp(MARKER));
}

browserTest('a hidden field is in no list, task, timeline or printout', async ({ open }) => {
  await publish(
    modelOf(
      'offer',
      `<extensionElements><bf:form id="form"><![CDATA[${form}]]></bf:form></extensionElements>
      <startEvent id="start" flowable:initiator="initiator" bf:form="form"/>
      <userTask id="lead" name="Check \${salary}" flowable:assignee="demo-manager"
        bf:form="form" bf:hidden="salary"/>
      <userTask id="pay" name="Set the pay" flowable:assignee="demo-hr" bf:form="form"/>
      <endEvent id="end"/>${flowsThrough('start', 'lead', 'pay', 'end')}`,
    ),
    'import',
  );
  const variables = { who: 'Ann Example', salary: MARKER };
  const request = await demo.employee.start('offer', variables, { name: 'New colleague' });

  const page = await open(demo.manager, '/');
  await lacksMarker(page, 'Check …', 'Ann Example');
  await page.getByRole('link', { name: 'New colleague' }).click();
  await page.locator('.action-bar').waitFor();
  await lacksMarker(page, 'Candidate');
  assert.equal(await page.getByLabel('Salary').count(), 0);
  await click(page, 'Approve');
  await confirm(page);
  assert.deepEqual((await fetchInstance(request)).variables.salary, MARKER);
  await demo.hr.act('approve', request, { variables: { who: 'Bea', salary: `${MARKER} II` } });

  await page.getByRole('link', { name: 'Done by me' }).click();
  await lacksMarker(page, 'Candidate changed afterwards');
  await page.getByRole('link', { name: 'New colleague' }).click();
  await sees(card(page, 'Timeline'), 'Check …', 'Set the pay');
  assert.doesNotMatch(await page.locator('body').innerText(), /\$\{/);
  await lacksMarker(page, 'Bea');
  await page.emulateMedia({ media: 'print' });
  await lacksMarker(page, 'Bea');

  await sees(await open(demo.hr, `/requests/${request.id}`), `${MARKER} II`);
});
