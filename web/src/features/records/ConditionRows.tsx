import { X } from 'lucide-preact';
import { digitsOf } from '../../domain/forms/numbers';
import { holdsDepartments, holdsPeople } from '../../domain/forms/schema';
import { searchRows, useRowLabels } from '../../domain/lists/lists';
import { DepartmentPicker, PeoplePicker } from '../../domain/people/pickers';
import { stringifyJson } from '../../lib/api/json';
import type { RecordColumn } from '../../lib/api/types';
import { common } from '../../lib/i18n/common';
import { DateInput, IconButton, Select, TextInput } from '../../ui';
import { Picker } from '../../ui/Picker';
import { comparisonsOf, componentOf, isDate, type Comparison, type Condition } from './conditions';
import { t } from './texts';

interface ConstantProps {
  column: RecordColumn;
  value: string;
  onValue: (value: string) => void;
}

function Constant({ column, value, onValue }: ConstantProps) {
  const component = componentOf(column);
  const props = { value, onValue, 'aria-label': column.label };
  const rowLabelOf = useRowLabels();
  const picked = {
    label: column.label,
    value: value ? [value] : [],
    onValue: ([id = '']: string[]) => onValue(id),
  };
  if (holdsPeople(component)) return <PeoplePicker {...picked} offersLeavers />;
  if (holdsDepartments(component)) return <DepartmentPicker {...picked} />;
  const { list } = component;
  if (list) {
    const search = async (q: string) =>
      (await searchRows(list, { q })).map(({ key, label }) => ({ id: key, name: label }));
    return (
      <Picker
        {...picked}
        search={search}
        nameOf={(key) => rowLabelOf(list, key)}
        placeholder={t('choose')}
      />
    );
  }
  const options =
    column.kind === 'boolean'
      ? [true, false].map((each) => ({ value: each, label: common(each ? 'yes' : 'no') }))
      : (component.values ?? []);
  if (options.length > 0) {
    const choices = options.map((each) => ({
      value: stringifyJson(each.value),
      label: each.label,
    }));
    return <Select {...props} options={[{ value: '', label: t('choose') }, ...choices]} />;
  }
  if (isDate(column)) return <DateInput {...props} />;
  const isWrong = column.kind === 'number' && value !== '' && !digitsOf(value);
  return (
    <>
      <TextInput {...props} aria-invalid={isWrong} />
      {isWrong && <small class="field-error">{t('notANumber')}</small>}
    </>
  );
}

function wordFor(column: RecordColumn, comparison: Comparison): string {
  if (isDate(column) && comparison === '>=') return t('onOrAfter');
  return isDate(column) && comparison === '<=' ? t('onOrBefore') : t(comparison);
}

interface Props {
  columns: RecordColumn[];
  value: Condition[];
  onValue: (conditions: Condition[]) => void;
}

export function ConditionRows({ columns, value, onValue }: Props) {
  const columnOf = (name: string) => columns.find((column) => column.name === name);
  const replace = (index: number, ...by: Condition[]) =>
    onValue(value.flatMap((each, at) => (at === index ? by : [each])));
  function add(name: string) {
    const column = columnOf(name);
    if (column) onValue([...value, [name, comparisonsOf(column)[0] ?? '=', '']]);
  }
  return (
    <div class="record-conditions">
      {value.map(([name, comparison, typed], index) => {
        const column = columnOf(name);
        return (
          column && (
            <div key={index} class="record-condition">
              <strong>{column.label}</strong>
              <Select
                aria-label={t('comparison', { label: column.label })}
                options={comparisonsOf(column).map((each) => ({
                  value: each,
                  label: wordFor(column, each),
                }))}
                value={comparison}
                onValue={(chosen) => replace(index, [name, chosen, typed])}
              />
              <div>
                {comparison !== 'empty' && comparison !== 'filled' && (
                  <Constant
                    column={column}
                    value={typed}
                    onValue={(text) => replace(index, [name, comparison, text])}
                  />
                )}
              </div>
              <IconButton icon={X} label={t('removeCondition')} onClick={() => replace(index)} />
            </div>
          )
        );
      })}
      <Select
        aria-label={t('addCondition')}
        options={[
          { value: '', label: t('addCondition') },
          ...columns.map(({ name, label }) => ({ value: name, label })),
        ]}
        value=""
        onValue={add}
      />
    </div>
  );
}
