import { useState } from 'preact/hooks';
import { childOf, is, type Moddle } from '../../../domain/diagram/bpmn';
import { defineTexts } from '../../../lib/i18n/texts';
import { Field, Select, type Valued } from '../../../ui';
import { expressionIn, formulaFor, read } from '../../../modeling/attributes';
import {
  AMOUNT_MAX,
  calendarFrom,
  calendarText,
  DAYS,
  durationFrom,
  durationText,
  intervalFrom,
  intervalText,
  isLocalTime,
  type Calendar,
  type Interval,
} from '../../../modeling/schedule';
import { useSubject } from './context';
import { DurationInput } from './DurationInput';
import { LazyInput, wholeNumber } from './inputs';
import { TextSetting } from './settings';

const t = defineTexts({
  when: ['It fires', '触发时机'],
  duration: ['After a time', '经过一段时间'],
  date: ['At a date and time', '到达指定时间'],
  field: ['At the date in a field', '到达表单字段中的时间'],
  interval: ['At regular intervals', '按固定间隔重复'],
  calendar: ['On certain days', '按日历重复'],
  cycle: ['By an ISO repeat or cron', '按 ISO 周期或 cron 表达式'],
  wait: ['Wait', '等待时长'],
  every: ['Every', '间隔'],
  times: ['At most this many times', '最多重复次数'],
  noEnd: ['No limit', '不限'],
  moment: ['Date and time', '时间'],
  variable: ['Field', '字段'],
  onDays: ['Days', '日期'],
  time: ['Time of day', '时刻'],
  expression: ['Expression', '表达式'],
  daily: ['Every day', '每天'],
  weekdays: ['Monday to Friday', '周一至周五'],
  mondays: ['Mondays', '每周一'],
  fridays: ['Fridays', '每周五'],
  monthStart: ['The first of the month', '每月第一天'],
  monthEnd: ['The last of the month', '每月最后一天'],
});

function IntervalFields({ value, onValue }: Valued<Interval>) {
  return (
    <>
      <Field label={t('every')} isGroup>
        <DurationInput
          label={t('every')}
          value={durationText(value.every)}
          onValue={(text) => onValue({ ...value, every: durationFrom(text) ?? value.every })}
        />
      </Field>
      <Field label={t('times')}>
        <LazyInput
          kind="number"
          placeholder={t('noEnd')}
          check={wholeNumber(AMOUNT_MAX)}
          value={String(value.times ?? '')}
          onValue={(text) => onValue({ ...value, times: text ? Number(text) : undefined })}
        />
      </Field>
    </>
  );
}

function CalendarFields({ value, onValue }: Valued<Calendar>) {
  const options = (Object.keys(DAYS) as Calendar['days'][]).map((days) => ({
    value: days,
    label: t(days),
  }));
  return (
    <>
      <Field label={t('onDays')}>
        <Select
          options={options}
          value={value.days}
          onValue={(days) => onValue({ ...value, days })}
        />
      </Field>
      <Field label={t('time')}>
        <LazyInput
          kind="time"
          value={value.time}
          onValue={(time) => onValue({ ...value, time: time || value.time })}
        />
      </Field>
    </>
  );
}

/** The element that each way of timing is written in, and what it begins with. */
const WAYS = {
  duration: ['timeDuration', 'P1D'],
  date: ['timeDate', ''],
  field: ['timeDate', ''],
  interval: ['timeCycle', 'R/P1D'],
  calendar: ['timeCycle', calendarText({ days: 'weekdays', time: '09:00' })],
  cycle: ['timeCycle', ''],
} as const;
type Way = keyof typeof WAYS;

function wayOf(timer: Moddle): Way | undefined {
  const date = expressionIn(timer, 'timeDate');
  const cycle = expressionIn(timer, 'timeCycle');
  if (date) return isLocalTime(date) ? 'date' : 'field';
  if (intervalFrom(cycle)) return 'interval';
  if (cycle) return calendarFrom(cycle) ? 'calendar' : 'cycle';
  return childOf(timer, 'timeDuration') && 'duration';
}

function WayFields({ way, value, onValue }: Valued<string> & { way: Way }) {
  const { variables } = useSubject();
  const interval = way === 'interval' && intervalFrom(value);
  const calendar = way === 'calendar' && calendarFrom(value);
  if (interval)
    return <IntervalFields value={interval} onValue={(next) => onValue(intervalText(next))} />;
  if (calendar)
    return <CalendarFields value={calendar} onValue={(next) => onValue(calendarText(next))} />;
  if (way === 'duration') {
    return (
      <Field label={t('wait')} isGroup>
        <DurationInput label={t('wait')} value={value} onValue={onValue} />
      </Field>
    );
  }
  const fields = variables.map(({ name, label }) => ({ value: formulaFor(name), label }));
  const input = {
    date: { label: t('moment'), kind: 'datetime-local' as const },
    field: { label: t('variable'), suggestions: fields },
  };
  const { label, ...rest } =
    way === 'date' || way === 'field' ? input[way] : { label: t('expression') };
  return (
    <Field label={label}>
      <LazyInput {...rest} value={value} onValue={onValue} />
    </Field>
  );
}

function LastDay({ cycle }: { cycle: Moddle }) {
  const end = read(cycle, 'flowable:endDate');
  const kind = !end || isLocalTime(end) ? 'datetime-local' : undefined;
  return <TextSetting name="flowable:endDate" of={cycle} kind={kind} />;
}

export function TimerFields({ timer }: { timer: Moddle }) {
  const { editor, element } = useSubject();
  const [chosen, setChosen] = useState<Way>();
  const present = wayOf(timer);
  const staysTyped = chosen === 'cycle' && present && WAYS[present][0] === 'timeCycle';
  const way = staysTyped ? chosen : (present ?? chosen ?? 'duration');
  const [holder] = WAYS[way];
  const canRepeat = is(element, 'StartEvent') || element.get('cancelActivity') === false;
  const ways = (Object.keys(WAYS) as Way[]).filter(
    (each) => each === way || canRepeat || WAYS[each][0] !== 'timeCycle',
  );
  function choose(next: Way) {
    setChosen(next);
    editor.inOneStep(() => {
      editor.set(timer, { timeDuration: undefined, timeDate: undefined, timeCycle: undefined });
      editor.setExpression(timer, WAYS[next][0], WAYS[next][1]);
    });
  }
  const cycle = childOf(timer, 'timeCycle');
  return (
    <>
      <Field label={t('when')}>
        <Select
          options={ways.map((value) => ({ value, label: t(value) }))}
          value={way}
          onValue={choose}
        />
      </Field>
      <WayFields
        key={way}
        way={way}
        value={expressionIn(timer, holder)}
        onValue={(value) => editor.setExpression(timer, holder, value)}
      />
      {cycle && <LastDay cycle={cycle} />}
    </>
  );
}
