/** The filters above an auditor's list. Each lives in the address, and gives its `value` for the
 * server and its `field` for the page. */
import type { ComponentChildren } from 'preact';
import { useDebounced } from '../../ui/hooks';
import { endOf, startOf } from '../../lib/i18n/days';
import { PeoplePicker } from '../people/pickers';
import { navigate, place, useQueryValue } from '../../lib/router/router';
import { Button, Card, Field, Select, DateInput, TextInput } from '../../ui';
import type { Option } from '../../ui/fields';
import { defineTexts } from '../../lib/i18n/texts';
import './filters.css';

const t = defineTexts({ clear: ['Clear the filters', '清除筛选'] });

export function useTextFilter(name: string, label: string) {
  const [text, setText] = useQueryValue(name);
  const field = (
    <Field label={label}>
      <TextInput value={text} onValue={setText} />
    </Field>
  );
  return { value: useDebounced(text.trim()), field };
}

export function useChoiceFilter(name: string, label: string, options: Option<string>[]) {
  const [value, setValue] = useQueryValue(name);
  const field = (
    <Field label={label}>
      <Select value={value} onValue={setValue} options={options} />
    </Field>
  );
  return { value, field };
}

export function usePersonFilter(name: string, label: string) {
  const [value, setValue] = useQueryValue(name);
  const field = (
    <Field label={label} isGroup>
      <PeoplePicker
        label={label}
        offersLeavers
        value={value ? [value] : []}
        onValue={([id = '']) => setValue(id)}
      />
    </Field>
  );
  return { value, field };
}

/** The day itself lies within the period, at either end. */
export function useDayFilter(name: 'from' | 'to', label: string) {
  const [day, setDay] = useQueryValue(name);
  const field = (
    <Field label={label}>
      <DateInput value={day} onValue={setDay} />
    </Field>
  );
  return { value: name === 'from' ? startOf(day) : endOf(day), field };
}

type Filters = Record<string, { value: string | null; field?: ComponentChildren }>;

/** `filters` are named as the server's query names them. */
export function combineFilters(filters: Filters) {
  const query = Object.fromEntries(
    Object.entries(filters).map(([name, { value }]) => [name, value]),
  );
  const isFiltered = Object.values(query).some(Boolean);
  const card = (
    <Card>
      <div class="filter-card">
        {Object.values(filters).map(({ field }) => field)}
        {isFiltered && (
          <Button isSmall onClick={() => navigate(place.value.path, { replace: true })}>
            {t('clear')}
          </Button>
        )}
      </div>
    </Card>
  );
  return { query, isFiltered, card };
}
