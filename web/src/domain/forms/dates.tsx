/** The controls for dates, times and date ranges. */
import type { JsonValue } from '../../lib/api/json';
import { dayOfText, today } from '../../lib/i18n/days';
import { DateInput, Select, TextInput } from '../../ui';
import { useTyped, type ControlProps } from './control';
import { momentToInput, momentToStore } from './moments';
import type { Place } from './places';
import { isObject, valueAt, spelt } from './schema';
import { t } from './texts';
import { lengthOfRange } from './words';

function limitsOf({ state, component }: Place) {
  const day = (limit: JsonValue | undefined) => dayOfText(spelt(limit).slice(0, 10));
  const min = day(state.min ?? component.validate?.min);
  const max = day(state.max ?? component.validate?.max);
  return { min: component.disallowPassedDates && min < today() ? today() : min, max };
}

/** What is no date or time is sent as it was typed, so that the server points it out. */
export function Moment({ place, input }: ControlProps) {
  const { subtype = 'date', timeSerializingFormat } = place.component;
  const [typed, enter] = useTyped<{ date: string; time: string }>(place);
  const held = spelt(place.value);
  const local = momentToInput(held, subtype);
  const [heldDate = '', heldTime = ''] = subtype === 'time' ? ['', local] : local.split('T');
  const { date, time } = typed ?? { date: heldDate || held, time: heldTime };

  function change(newDate: string, newTime: string) {
    const parts = { date: [newDate], time: [newTime] }[subtype] ?? [newDate, newTime];
    const isWhole = parts.every(Boolean) && (subtype === 'time' || dayOfText(newDate) !== '');
    const value = isWhole
      ? momentToStore(parts.join('T'), subtype, timeSerializingFormat)
      : parts.join(' ').trim();
    enter({ date: newDate, time: newTime }, value);
  }
  const changeDate = (day: string, text: string) =>
    change(day || text, text && (time || (day && '00:00')));

  const timeInput = subtype === 'time' ? input : { 'aria-label': t('time') };
  return (
    <div class="form-pair">
      {subtype !== 'time' && (
        <DateInput {...input} {...limitsOf(place)} value={date} onValue={changeDate} />
      )}
      {subtype !== 'date' && (
        <TextInput {...timeInput} type="time" value={time} onValue={(text) => change(date, text)} />
      )}
      {subtype === 'time' && held && !time && (
        <small class="muted">{t('storedAs', { value: held })}</small>
      )}
    </div>
  );
}

export function DateRange({ place, input }: ControlProps) {
  const range = isObject(place.value) ? place.value : {};
  function change(member: string, text: string) {
    const changed = { ...range, [member]: text || null };
    const isBlank = !text && !changed.start && !changed.end;
    place.set(isBlank ? null : changed);
  }
  const halves = (['am', 'pm'] as const).map((half) => ({ value: half, label: t(half) }));
  const end = (member: 'start' | 'end', usualHalf: string, min: string) => (
    <div class="form-pair">
      <label class="muted" for={`${input.id}-${member}`}>
        {t(member)}
      </label>
      <DateInput
        id={`${input.id}-${member}`}
        min={min}
        value={spelt(range[member])}
        onValue={(day, text) => change(member, day || text)}
      />
      {place.component.unit === 'halfDay' && (
        <Select<string>
          aria-label={t(`${member}Half`)}
          options={halves}
          value={spelt(range[`${member}Half`]) || usualHalf}
          onValue={(half) => change(`${member}Half`, half)}
        />
      )}
    </div>
  );
  const earliest = place.component.disallowPassedDates ? today() : '';
  return (
    <div class="date-range">
      {end('start', 'am', earliest)}
      {end('end', 'pm', dayOfText(spelt(range.start)) || earliest)}
      <output>{lengthOfRange(valueAt(place.computed, ['days']), place.component)}</output>
    </div>
  );
}
