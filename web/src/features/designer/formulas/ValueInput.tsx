import { momentToInput, momentToStore } from '../../../domain/forms/moments';
import { DepartmentPicker, GroupPicker, PeoplePicker } from '../../../domain/people/pickers';
import { defineTexts } from '../../../lib/i18n/texts';
import { isNumber } from '../../../modeling/names';
import type { Variable } from '../../../modeling/variables';
import { valuesOf } from '../../../modeling/words/condition';
import { DateInput, Select } from '../../../ui';
import { LazyInput } from '../properties/inputs';

const t = defineTexts({
  pick: ['Choose…', '请选择…'],
  notNumber: ['Enter a number, such as 5000.', '请输入数字，例如 5000。'],
});

const PICKERS = { person: PeoplePicker, department: DepartmentPicker, group: GroupPicker };

interface Props {
  variable?: Variable;
  label: string;
  value: string;
  onValue: (value: string) => void;
}

const withSeconds = (moment: string) => moment.replace(/(^|T)\d\d:\d\d(?!:)/, '$&:00');

/** One value of a variable, as text, with the control that fits its type. */
export function ValueInput({ variable, label, value, onValue }: Props) {
  const { type, directory, place } = variable ?? {};
  const values = valuesOf(variable);
  if (directory) {
    const Picker = PICKERS[directory];
    return (
      <Picker label={label} value={value ? [value] : []} onValue={([id = '']) => onValue(id)} />
    );
  }
  if (values) {
    const isKnown = !value || values.some((each) => each.value === value);
    const unknown = isKnown ? [] : [{ value, label: value }];
    const options = [{ value: '', label: t('pick') }, ...values, ...unknown];
    return <Select aria-label={label} options={options} value={value} onValue={onValue} />;
  }
  if (type === 'date')
    return (
      <DateInput
        aria-label={label}
        value={value}
        onValue={(day) => day !== value && onValue(day)}
      />
    );
  if (type === 'time' || type === 'datetime') {
    const format = place?.field.timeSerializingFormat;
    return (
      <LazyInput
        kind={type === 'time' ? type : 'datetime-local'}
        label={label}
        value={momentToInput(value, type)}
        onValue={(entered) => onValue(withSeconds(momentToStore(entered, type, format) ?? ''))}
      />
    );
  }
  return (
    <LazyInput
      label={label}
      check={(text) => (text && type === 'number' && !isNumber(text) ? t('notNumber') : undefined)}
      value={value}
      onValue={onValue}
    />
  );
}
