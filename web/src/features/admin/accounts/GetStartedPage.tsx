/** The first run. Each step reads whether it is done from what exists, so nothing is stored. */
import { CalendarDays, FileUp, LayoutGrid } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { api, type Page } from '../../../lib/api/client';
import type { Calendar } from '../../../lib/api/types';
import { common } from '../../../lib/i18n/common';
import { Badge, Button, ButtonLink, Card, Loaded, PageHeader, Select } from '../../../ui';
import { useAction, useGet } from '../../../ui/hooks';
import { ManualLink } from '../../../ui/manual';
import { Invitations, type AccountCount } from './Invitations';
import { t } from './texts';

function Step(props: { title: string; isDone: boolean; children: ComponentChildren }) {
  return (
    <Card title={props.title} actions={props.isDone && <Badge tone="success">{t('done')}</Badge>}>
      <div class="stack">{props.children}</div>
    </Card>
  );
}

function ZoneStep({ calendar, onChange }: { calendar: Calendar; onChange: () => void }) {
  const here = Intl.DateTimeFormat().resolvedOptions().timeZone;
  const [timeZone, setTimeZone] = useState(calendar.timeZone ?? here);
  const zones = [...new Set([timeZone, ...Intl.supportedValuesOf('timeZone')])].sort();
  const save = useAction(() => api.patch('/calendar', { timeZone }).then(onChange));
  return (
    <Step title={t('zoneStep')} isDone={Boolean(calendar.timeZone)}>
      <p>{t('zoneHint')}</p>
      <div class="row">
        <div>
          <Select
            aria-label={t('zone')}
            options={zones.map((zone) => ({ value: zone, label: zone }))}
            value={timeZone}
            onValue={setTimeZone}
          />
        </div>
        {timeZone !== calendar.timeZone && (
          <Button kind="primary" isBusy={save.isBusy} onClick={() => save.run()}>
            {common('save')}
          </Button>
        )}
        {calendar.timeZone && calendar.yearsWithoutHolidays.length > 0 && (
          <ButtonLink icon={CalendarDays} to="/admin/calendar">
            {t('addHolidays')}
          </ButtonLink>
        )}
      </div>
    </Step>
  );
}

function PeopleSteps({ count, onChange }: { count: AccountCount; onChange: () => void }) {
  const hasPeople = count.people > 1;
  return (
    <>
      <Step title={t('peopleStep')} isDone={hasPeople}>
        <p>{hasPeople ? t('peopleCount', count) : t('peopleHint')}</p>
        <div class="row">
          <ButtonLink kind={hasPeople ? 'plain' : 'primary'} icon={FileUp} to="/admin/import">
            {t('importPeople')}
          </ButtonLink>
        </div>
      </Step>
      <Step title={t('accountsStep')} isDone={hasPeople && count.invited === count.waiting}>
        {hasPeople ? <Invitations count={count} onChange={onChange} /> : <p>{t('hint')}</p>}
      </Step>
    </>
  );
}

function ProcessStep({ isDone }: { isDone: boolean }) {
  return (
    <Step title={t('processStep')} isDone={isDone}>
      <p>{t('processHint')}</p>
      <div class="row">
        <ButtonLink kind={isDone ? 'plain' : 'primary'} icon={LayoutGrid} to="/designer/templates">
          {t('chooseTemplate')}
        </ButtonLink>
        {isDone && <ButtonLink to="/start">{t('newRequest')}</ButtonLink>}
      </div>
    </Step>
  );
}

export default function GetStartedPage() {
  const calendar = useGet<Calendar>('/calendar');
  const count = useGet<AccountCount>('/accounts/count');
  const processes = useGet<Page<unknown>>('/processes', { all: true });
  return (
    <>
      <PageHeader title={t('start')} subtitle={t('startHint')}>
        <ManualLink page="tutorial" class="button button-plain" label={t('tutorial')} />
      </PageHeader>
      <Loaded from={calendar}>
        {(loaded) => <ZoneStep calendar={loaded} onChange={calendar.reload} />}
      </Loaded>
      <Loaded from={count}>
        {(loaded) => <PeopleSteps count={loaded} onChange={count.reload} />}
      </Loaded>
      <Loaded from={processes}>{({ items }) => <ProcessStep isDone={items.length > 0} />}</Loaded>
    </>
  );
}
