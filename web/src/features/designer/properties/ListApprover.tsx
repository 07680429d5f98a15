import { useLists } from '../../../domain/lists/lists';
import { defineTexts } from '../../../lib/i18n/texts';
import { routeOperandsOf } from '../../../modeling/variables';
import { Field, Select } from '../../../ui';
import { lookupsFor } from '../formulas/lookups';
import { useSubject } from './context';

const t = defineTexts({
  column: ['Field and column', '字段和列'],
  choose: ['Choose…', '请选择'],
  none: [
    'The form needs a choice from a list that has a column of people.',
    '表单中需要有一个来自列表的选择字段，且该列表含有“成员”类型的列。',
  ],
});

export const namesPersonInList = (value: string) => /^=(get value\()?lookup\(/.test(value);

/** The person in a column of the row that the applicant has chosen. */
export function ListApprover() {
  const { editor, process, get, set } = useSubject();
  useLists();
  const value = get('bf:approverValue');
  const offered = lookupsFor(routeOperandsOf(editor, process))
    .filter(({ type }) => type === 'person')
    .map(({ label, formula }) => ({ value: `=${formula}`, label }));
  const isOffered = offered.some((each) => each.value === value);
  return (
    <Field label={t('column')} hint={offered.length > 0 ? undefined : t('none')}>
      <Select
        options={isOffered ? offered : [{ value, label: value || t('choose') }, ...offered]}
        value={value}
        onValue={(formula) => set({ 'bf:approverValue': formula })}
      />
    </Field>
  );
}
