import type { JsonValue } from '../../lib/api/json';
import { formatList } from '../../lib/i18n/format';
import { Facts, Table } from '../../ui';
import { FileList } from '../files/FileList';
import { useDepartmentNames } from '../people/departments';
import { People } from '../people/Person';
import {
  boundComponents,
  cellOf,
  filesIn,
  holdsDepartments,
  holdsPeople,
  isEmpty,
  isObject,
  isSourced,
  labelOf,
  type FormComponent,
} from './schema';
import { SourcedValue } from './sourced';
import { textOf } from './words';
import './forms.css';

function Departments({ ids }: { ids: string[] }) {
  const nameOf = useDepartmentNames();
  return <span class="typed">{formatList(ids.map(nameOf))}</span>;
}

interface ValueProps {
  value: JsonValue | undefined;
  component?: FormComponent;
}

export function Value({ value, component }: ValueProps) {
  const ids = () => [value].flat().map((id) => textOf(id));
  if (component && isSourced(component) && !isEmpty(value))
    return <SourcedValue ids={ids()} component={component} />;
  if (component && holdsPeople(component) && !isEmpty(value)) return <People ids={ids()} />;
  if (component && holdsDepartments(component) && !isEmpty(value))
    return <Departments ids={ids()} />;
  if (filesIn(value).length > 0) return <FileList files={filesIn(value)} />;
  const parts = boundComponents(component);
  const part = (within: JsonValue | undefined, each: FormComponent) => (
    <Value component={each} value={cellOf(within, each)} />
  );
  if (parts.length > 0 && isObject(value))
    return <Facts facts={parts.map((each) => [labelOf(each), part(value, each)])} />;
  if (parts.length > 0 && Array.isArray(value) && value.length > 0) {
    const columns = parts.map((column) => ({
      title: labelOf(column),
      cell: (index: number) => part(value[index], column),
    }));
    return (
      <div class="value-table">
        <Table columns={columns} rows={[...value.keys()]} keyOf={String} />
      </div>
    );
  }
  return <span class="typed">{textOf(value, component)}</span>;
}
