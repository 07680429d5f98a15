import type { JsonValue } from '../../lib/api/json';
import { useNames } from '../../lib/api/names';
import { formatList } from '../../lib/i18n/format';
import { useDepartmentNames } from '../people/departments';
import { holdsDepartments, holdsPeople, isEmpty, type FormComponent } from './schema';
import { textOf } from './words';

/** `textOf`, with people and departments by name. */
export function useWords() {
  const { namesOf } = useNames();
  const departmentName = useDepartmentNames();
  return (value: JsonValue, field?: FormComponent) => {
    if (!field || isEmpty(value)) return textOf(value);
    const ids = () => [value].flat().map((id) => textOf(id));
    if (holdsPeople(field)) return namesOf(ids());
    return holdsDepartments(field) ? formatList(ids().map(departmentName)) : textOf(value, field);
  };
}
