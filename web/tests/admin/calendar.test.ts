import assert from 'node:assert/strict';
import type { Calendar } from '../../src/lib/api/types';
import { panel, savedFile, openSection, select, type, choose, designer } from '../designer/drawing';
import {
  browserTest,
  button,
  click,
  confirm,
  fitsTheScreen,
  isTold,
  sees,
  seesNo,
} from '../harness/browser';
import { demo } from '../harness/models';

const YEAR = new Date().getFullYear();
const calendar = () => demo.admin.call<Calendar>('GET', '/calendar');

browserTest('an admin sets the week, clicks a holiday and imports the rest', async ({ open }) => {
  await demo.admin.call('PUT', '/calendar', { days: {} });
  const page = await open(demo.admin, '/admin/calendar');
  await sees(page, `The calendar has no holidays for ${YEAR}`);
  await page.getByLabel('Time zone').fill('Asia/Shanghai');
  await page.getByLabel('Sat', { exact: true }).check();
  await page.getByLabel('Sun', { exact: true }).check();
  await page.getByLabel('Period 2 begins').fill('11:00');
  await click(page, 'Save');
  await sees(page, 'in order and apart');
  await page.getByLabel('Period 2 begins').fill('13：30');
  await click(page, 'Save');
  await isTold(page, 'Saved');

  await click(page, 'May 1');
  await click(page, 'May 2');
  await click(page, 'May 2 off');
  await button(page, 'May 2').waitFor();
  await seesNo(page, `The calendar has no holidays for ${YEAR}`);

  const buffer = Buffer.from('日期,类型\n10月1日至2日,放假\n10月10日,补班\n');
  await page.locator('input[type=file]').setInputFiles({ name: 'a.csv', mimeType: '', buffer });
  await sees(page, '“10月1日” has no year.', '“10月10日” has no year.');
  await page.getByLabel('Year of dates that have none').selectOption(String(YEAR));
  await sees(page, `Oct 10, ${YEAR}`);
  await click(page, 'Import now');
  await button(page, 'October 10 work').waitFor();
  const { timeZone, weekdays, hours, days } = await calendar();
  assert.deepEqual([timeZone, weekdays.length, hours[1]], ['Asia/Shanghai', 7, ['13:30', '18:00']]);
  assert.deepEqual(
    Object.keys(days),
    ['05-01', '10-01', '10-02', '10-10'].map((day) => `${YEAR}-${day}`),
  );

  await page.goto('/app/audit/changes');
  await sees(page, 'Calendar changed', '13:30–18:00', 'Day off');
  const phone = await open(demo.admin, '/admin/calendar', { isPhone: true });
  await button(phone, 'October 10 work').waitFor();
  await fitsTheScreen(phone);
});

browserTest(
  'a new process takes the zone, a title, a number and working hours',
  async ({ open }) => {
    await demo.admin.call('PUT', '/calendar', {
      timeZone: 'Asia/Tokyo',
      hours: [['09:00', '09:30']],
    });
    const page = await open(designer, '/designer');
    await click(page, 'New process');
    await page.getByRole('dialog').getByLabel('Name').fill('Purchase');
    await confirm(page);
    await openSection(page, 'Title and number');
    await type(page, 'Title of each request', 'Buy');
    await choose(page, 'Add a field to the title', 'Reason');
    await type(page, 'Serial number', 'CG-{0000}');
    await select(page, 'Approval_1');
    await openSection(page, 'Time limit');
    await type(page, 'Time allowed', '3');
    await panel(page).getByLabel('Count working hours only').check();
    assert.match(await savedFile(page), /bf:timeZone="Asia\/Tokyo"/);
    await click(page, 'Publish');
    await confirm(page);
    await sees(page, 'In use');

    const start = await open(demo.employee, '/start/purchase');
    await start.getByLabel('Reason').fill('pens');
    await seesNo(start, 'Reference number');
    await click(start, 'Submit');
    await sees(start, 'Buy pens', 'CG-0001');
    const { dueAt } = await demo.manager.taskIn({ id: start.url().split('/').at(-1) ?? '' });
    assert.match(dueAt ?? '', /T00:[0-3]/);
  },
);
