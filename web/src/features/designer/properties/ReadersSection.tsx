import { defineTexts } from '../../../lib/i18n/texts';
import { entriesOf } from '../../../modeling/access';
import { splitList } from '../../../modeling/attributes';
import { recordOf } from '../../../modeling/record';
import { Checkbox, Field, toggled } from '../../../ui';
import { useSubject } from './context';
import { Section } from './Section';

const t = defineTexts({
  title: ['Hidden from readers', '对查看者隐藏'],
  fields: ['Fields that readers do not see', '查看者看不到的字段'],
  hint: [
    'Nor can they search, filter or export them, in older requests either. An admin names the readers.',
    '查看者也无法搜索、筛选或导出这些字段，对已有申请同样生效。查看者由管理员指定。',
  ],
});

export function ReadersSection() {
  const { editor, process, get, set } = useSubject();
  const entries = entriesOf(recordOf(editor, process));
  const hidden = splitList(get('bf:hiddenFromReaders'));
  if (entries.length === 0) return null;
  return (
    <Section title={t('title')} hasSettings={hidden.length > 0}>
      <Field label={t('fields')} hint={t('hint')} isGroup>
        {entries.map(({ name, label }) => (
          <Checkbox
            key={name}
            value={hidden.includes(name)}
            onValue={(isOn) =>
              set({ 'bf:hiddenFromReaders': toggled(hidden, name, isOn).join(' ') })
            }
          >
            {label}
          </Checkbox>
        ))}
      </Field>
    </Section>
  );
}
