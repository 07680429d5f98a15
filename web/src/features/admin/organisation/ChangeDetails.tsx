/** The fields that a change has set, each with its value before where it had one. */
import { isObject, spelt } from '../../../domain/forms/schema';
import { useDepartmentNames } from '../../../domain/people/departments';
import { useGroupNames } from '../../../domain/people/GroupNames';
import { useNames } from '../../../lib/api/names';
import { eventLabel } from '../integration/endpointTexts';
import { roleLabel } from '../roles';
import { stringifyJson, type JsonValue } from '../../../lib/api/json';
import { common } from '../../../lib/i18n/common';
import { formatList, formatTime } from '../../../lib/i18n/format';
import { fieldLabel } from './fieldLabels';
import './organisation.css';

export type Details = Record<string, JsonValue>;

const TIMES = ['awayFrom', 'awayUntil', 'createdAt', 'expiresAt'];

type Namers = Record<string, ((id: string) => string) | undefined>;

interface Change {
  action: string;
  id: string;
  details: Details | null;
}

/** What gives the name of an id, by the field that holds it. The server cannot yet name those whom
 * the `planned` changes add. */
export function useNamers(planned: Change[] = []): Namers {
  const orPlanned = (kind: string, known: (id: string) => string) => (id: string) => {
    const name = planned.find((each) => each.id === id && each.action === `${kind}.created`)
      ?.details?.name;
    return name == null ? known(id) : spelt(isChange(name) ? name.to : name);
  };
  const nameOf = orPlanned('user', useNames().nameOf);
  const group = orPlanned('group', useGroupNames());
  const department = orPlanned('department', useDepartmentNames());
  const people = ['user', 'users', 'members', 'manager', 'head', 'substitute', 'filesFor'];
  return {
    ...Object.fromEntries(people.map((field) => [field, nameOf])),
    group,
    groups: group,
    department,
    departments: department,
    otherDepartments: department,
    parent: department,
    roles: roleLabel,
    events: eventLabel,
    profile: fieldLabel,
  };
}

function describe(field: string, value: JsonValue | undefined, namers: Namers): string {
  if (value == null) return '';
  if (field === 'hours' && Array.isArray(value) && typeof value[0] === 'string')
    return (value as string[]).join('–');
  if (Array.isArray(value)) return formatList(value.map((item) => describe(field, item, namers)));
  if (field === 'columns' && isObject(value)) return spelt(value.name ?? value.id);
  if (typeof value === 'boolean') return common(value ? 'yes' : 'no');
  if (['owners', 'readers', 'editors'].includes(field))
    return Object.entries(value as Details)
      .filter(([, part]) => part === true || (Array.isArray(part) && part.length > 0))
      .map(([name, part]) => `${fieldLabel(name)}: ${describe(name, part, namers)}`)
      .join('; ');
  if (field === 'posts' && isObject(value))
    return Object.entries(value)
      .map(([post, holders]) => `${post}: ${describe('members', holders, namers)}`)
      .join('; ');
  if (typeof value !== 'string') return stringifyJson(value);
  if (TIMES.includes(field)) return formatTime(value);
  if (/^\d{4}-\d\d-\d\d$/.test(field)) return fieldLabel(value);
  return namers[field]?.(value) ?? value;
}

const isChange = (value: JsonValue): value is Details =>
  typeof value === 'object' && value !== null && 'to' in value;

export function ChangeDetails({ details, among }: { details: Details | null; among?: Change[] }) {
  const namers = useNamers(among);
  // A list's row has its cells in `values`, under their own headings.
  const { values, ...own } = details ?? {};
  const line = (label: string, field: string, value: JsonValue) => {
    const { from, to } = isChange(value) ? value : { from: null, to: value };
    return { label, before: describe(field, from, namers), after: describe(field, to, namers) };
  };
  const lines = [
    ...Object.entries(own).map(([field, value]) => line(fieldLabel(field), field, value)),
    ...Object.entries(isObject(values) ? values : {}).map(([title, cell]) => line(title, '', cell)),
  ];
  return (
    <dl class="change-details">
      {lines
        .filter(({ before, after }) => before || after)
        .map(({ label, before, after }, index) => (
          <div key={index}>
            <dt>{label}</dt>
            <dd>
              {before && <del>{before}</del>}
              {before && after && ' → '}
              {after && <ins>{after}</ins>}
            </dd>
          </div>
        ))}
    </dl>
  );
}
