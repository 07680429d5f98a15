import { defineTexts } from '../../../lib/i18n/texts';
import { routeOperandsOf } from '../../../modeling/variables';
import { Select } from '../../../ui';
import { useSubject } from './context';
import { Section } from './Section';
import { TextSetting } from './settings';

const t = defineTexts({
  title: ['Title and number', '标题与编号'],
  addField: ['Add a field to the title', '在标题中插入字段'],
  applicant: ['The applicant’s name', '发起人姓名'],
});

const NUMBERS = ['{yyyy}-{0000}', '{yyyyMM}-{0000}', '{yyyyMMdd}-{000}', '{000000}'];

export function NamingSection() {
  const { editor, process, get, set } = useSubject();
  const variables = routeOperandsOf(editor, process).filter(
    ({ name, isList, isColumn, type }) => !isColumn && !(isList && !type) && !name.includes('('),
  );
  const places = [
    { value: '', label: t('addField') },
    { value: '{applicant().name}', label: t('applicant') },
    ...variables.map(({ name, label }) => ({ value: `{${name}}`, label })),
  ];
  return (
    <Section title={t('title')} hasSettings={['bf:title', 'bf:number'].some(get)}>
      <TextSetting name="bf:title" />
      <Select
        aria-label={t('addField')}
        options={places}
        value=""
        onValue={(place) => set({ 'bf:title': `${get('bf:title')} ${place}`.trim() })}
      />
      <TextSetting
        name="bf:number"
        placeholder="CG-{yyyy}-{0000}"
        suggestions={NUMBERS.map((value) => ({ value }))}
      />
    </Section>
  );
}
