/** Choices among a list's rows or one's approved requests, which are searched on the server. */
import { useRef } from 'preact/hooks';
import { api, type Page } from '../../lib/api/client';
import type { InstanceSummary } from '../../lib/api/types';
import { formatList, formatTime } from '../../lib/i18n/format';
import { Link } from '../../lib/router/router';
import { Picker, type PickerOption } from '../../ui/Picker';
import { searchRows, useRowLabels } from '../lists/lists';
import { idsAt } from './choices';
import type { ControlProps } from './control';
import type { FormComponent } from './schema';
import { t } from './texts';

const SUGGESTIONS = 30;

async function search({ list, request }: FormComponent, q: string): Promise<PickerOption[]> {
  if (list) {
    const rows = await searchRows(list, { q });
    return rows.map(({ key, label }) => ({
      id: key,
      name: label,
      detail: key === label ? '' : key,
    }));
  }
  const query = { view: 'started', status: 'completed', key: request, q, limit: SUGGESTIONS };
  const { items } = await api.get<Page<InstanceSummary>>('/instances', query);
  return items.map(({ id, name, processName, businessKey, startedAt }) => ({
    id,
    name: name ?? processName ?? '',
    detail: businessKey ?? formatTime(startedAt),
  }));
}

const labelAmong = (options: FormComponent['values'], id: string) =>
  options?.find(({ value }) => value === id)?.label;

export function Sourced({ place }: ControlProps) {
  const { component, state } = place;
  const offered = useRef(new Map<string, string>()).current;
  async function offer(text: string) {
    const options = await search(component, text);
    for (const { id, name } of options) offered.set(id, name);
    return options;
  }
  const unnamed = (id: string) => (component.list ? id : t('linkedRequest'));
  return (
    <Picker
      {...idsAt(place)}
      placeholder={t(component.list ? 'findRow' : 'findRequest')}
      search={offer}
      nameOf={(id) => labelAmong(state.options ?? [], id) ?? offered.get(id) ?? unnamed(id)}
    />
  );
}

/** `component.values` has the labels that the request keeps, where the server has sent them. */
export function SourcedValue({ ids, component }: { ids: string[]; component: FormComponent }) {
  const rowLabelOf = useRowLabels();
  const { list, values } = component;
  if (list) {
    const labels = ids.map((id) => labelAmong(values, id) ?? rowLabelOf(list, id));
    return <span class="typed">{formatList(labels)}</span>;
  }
  return (
    <span class="stack-tight">
      {ids.map((id) => (
        <Link key={id} to={`/requests/${id}`}>
          {labelAmong(values, id) ?? t('linkedRequest')}
        </Link>
      ))}
    </span>
  );
}
