/** Who stands in for a person, and when. People set their own, and admins anyone's. */
import { useState } from 'preact/hooks';
import { dayEndingAt, dayStartingAt, endOf, formatDay, startOf } from '../../../lib/i18n/days';
import { defineTexts } from '../../../lib/i18n/texts';
import { PeoplePicker } from '../../../domain/people/pickers';
import { Badge, Field, DateInput } from '../../../ui';
import type { User } from '../../../lib/api/types';

export const absenceText = defineTexts({
  substitute: ['Substitute', '代理人'],
  firstDay: ['First day', '开始日期'],
  firstDayHint: ['Empty: from now on.', '留空表示立即开始。'],
  lastDay: ['Last day', '结束日期'],
  lastDayHint: ['Empty: until it is ended.', '留空表示直到手动结束。'],
  between: ['{first} to {last}', '{first}至{last}'],
  from: ['From {first}', '{first}起'],
  until: ['Until {last}', '至{last}'],
  openEnded: ['Until it is ended', '直到手动结束'],
  planned: ['Planned', '未开始'],
  inForce: ['In force', '生效中'],
  over: ['Over', '已过期'],
  end: ['End it', '结束代理'],
  ended: ['The substitution is ended', '代理已结束'],
});
const t = absenceText;

export type Absence = Pick<User, 'substitute' | 'awayFrom' | 'awayUntil'>;

export const NO_ABSENCE: Absence = { substitute: null, awayFrom: null, awayUntil: null };

export function describePeriod({ awayFrom, awayUntil }: Absence): string {
  const first = awayFrom && formatDay(dayStartingAt(awayFrom));
  const last = awayUntil && formatDay(dayEndingAt(awayUntil));
  if (first && last) return t('between', { first, last });
  if (first) return t('from', { first });
  return last ? t('until', { last }) : t('openEnded');
}

export function AbsenceBadge({ absence: { awayFrom, awayUntil } }: { absence: Absence }) {
  const [now] = useState(Date.now);
  if (awayUntil && Date.parse(awayUntil) <= now) return <Badge>{t('over')}</Badge>;
  if (awayFrom && Date.parse(awayFrom) > now) return <Badge tone="info">{t('planned')}</Badge>;
  return <Badge tone="success">{t('inForce')}</Badge>;
}

/** A day that is not touched keeps its time of day, which the API may have set. */
export function useAbsenceFields(saved: Absence, person: string) {
  const [savedFirst, savedLast] = [dayStartingAt(saved.awayFrom), dayEndingAt(saved.awayUntil)];
  const [substitute, setSubstitute] = useState(saved.substitute);
  const [first, setFirst] = useState(savedFirst);
  const [last, setLast] = useState(savedLast);
  const absence: Absence = {
    substitute,
    awayFrom: first === savedFirst ? saved.awayFrom : startOf(first),
    awayUntil: last === savedLast ? saved.awayUntil : endOf(last),
  };
  const fields = (
    <>
      <Field label={t('substitute')} isGroup isRequired>
        <PeoplePicker
          label={t('substitute')}
          exclude={[person]}
          value={substitute ? [substitute] : []}
          onValue={([chosen = null]) => setSubstitute(chosen)}
        />
      </Field>
      <div class="field-pair">
        <Field label={t('firstDay')} hint={t('firstDayHint')}>
          <DateInput value={first} onValue={setFirst} />
        </Field>
        <Field label={t('lastDay')} hint={t('lastDayHint')}>
          <DateInput min={first} value={last} onValue={setLast} />
        </Field>
      </div>
    </>
  );
  return { absence, fields };
}
