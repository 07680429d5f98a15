import { ExactNumber, stringifyJson, type JsonValue } from '../../lib/api/json';
import { common } from '../../lib/i18n/common';
import { formatList } from '../../lib/i18n/format';
import { People } from '../people/Person';
import { Facts, Table } from '../../ui';
import { withThousands } from './numbers';
import {
  bindingOf,
  boundComponents,
  holdsPeople,
  isEmpty,
  isObject,
  labelOf,
  valueAt,
  type FormComponent,
  type FormSchema,
} from './schema';
import './forms.css';

const plain = (adornment = '') => (adornment.startsWith('=') ? '' : adornment);

/** A value in words, with the labels and units that its form component gives it. */
export function textOf(value: JsonValue | undefined, component?: Partial<FormComponent>): string {
  if (value == null || isEmpty(value)) return '—';
  if (Array.isArray(value)) return formatList(value.map((item) => textOf(item, component)));
  if (isObject(value)) return stringifyJson(value);
  const option = component?.values?.find((each) => each.value === value);
  if (option) return option.label;
  if (typeof value === 'boolean') return common(value ? 'yes' : 'no');
  const { prefixAdorner, suffixAdorner } = component?.appearance ?? {};
  const text = value instanceof ExactNumber ? value.value : String(value);
  const [prefix, suffix] = [plain(prefixAdorner), plain(suffixAdorner)];
  // A number with no unit may be an id or a year.
  const isQuantity = typeof value !== 'string' && (prefix || suffix);
  return `${prefix}${isQuantity ? withThousands(text) : text} ${suffix}`.trimEnd();
}

function BoundValue({
  component,
  within,
}: {
  component: FormComponent;
  within: JsonValue | undefined;
}) {
  return (
    <Value component={component} value={valueAt(within, bindingOf(component)?.split('.') ?? [])} />
  );
}

export function Value({
  value,
  component,
}: {
  value: JsonValue | undefined;
  component?: FormComponent;
}) {
  if (component && holdsPeople(component) && !isEmpty(value))
    return <People ids={[value].flat().map((id) => textOf(id))} />;
  if (component?.components && isObject(value))
    return <FormValues schema={component} values={value} />;
  if (component?.components && Array.isArray(value) && value.length > 0) {
    const columns = boundComponents(component).map((column) => ({
      title: labelOf(column),
      cell: (index: number) => <BoundValue component={column} within={value[index]} />,
    }));
    return (
      <div class="value-table">
        <Table columns={columns} rows={[...value.keys()]} keyOf={String} />
      </div>
    );
  }
  return <span class="typed">{textOf(value, component)}</span>;
}

/** A filled-in form, to be read. */
export function FormValues({ schema, values }: { schema: FormSchema; values: JsonValue }) {
  const facts = boundComponents(schema).map(
    (component) =>
      [labelOf(component), <BoundValue component={component} within={values} />] as const,
  );
  return <Facts facts={facts} />;
}
