/** Where a choice's options come from: the model itself, a list, or approved requests. */
import { useLists } from '../../../domain/lists/lists';
import { getAll } from '../../../lib/api/client';
import type { Process } from '../../../lib/api/types';
import { defineTexts } from '../../../lib/i18n/texts';
import { Field, Select } from '../../../ui';
import { useLoad } from '../../../ui/hooks';
import type { FieldProps } from './context';
import { newOption } from './fieldKinds';

const t = defineTexts({
  from: ['Options come from', '选项来源'],
  typed: ['What is typed here', '在此填写'],
  list: ['List: {name}', '列表：{name}'],
  request: ['Approved requests: {name}', '已通过的申请：{name}'],
  listHint: [
    'People search its keys and its first text column. The key is stored.',
    '填写人按编号和第一个文本列搜索，保存的是编号。',
  ],
  requestHint: ['The applicant picks among their own.', '申请人从自己的申请中选择。'],
});

export function OptionSource({ edits, field, address }: FieldProps) {
  const lists = useLists();
  const processes = useLoad(() => getAll<Process>('/processes', { all: true }), []).data ?? [];
  const option = (kind: 'list' | 'request', id: string, name?: string | null) => ({
    value: `${kind} ${id}`,
    label: t(kind, { name: name ?? id }),
  });
  const kind = field.list ? 'list' : field.request ? 'request' : undefined;
  const chosen = kind && option(kind, field[kind] ?? '');
  const options = [
    { value: '', label: t('typed') },
    ...lists.map(({ id, name }) => option('list', id, name)),
    ...processes.map(({ key, name }) => option('request', key, name)),
  ];
  if (chosen && !options.some(({ value }) => value === chosen.value)) options.push(chosen);

  function choose(value: string) {
    const [, source, id] = /^(list|request) (.*)$/.exec(value) ?? [];
    edits.set(address, {
      list: source === 'list' ? id : undefined,
      request: source === 'request' ? id : undefined,
      values: source ? undefined : [newOption(1), newOption(2)],
      valuesKey: undefined,
      valuesExpression: undefined,
      defaultValue: undefined,
    });
  }
  return (
    <Field label={t('from')} hint={kind && t(`${kind}Hint`)}>
      <Select options={options} value={chosen?.value ?? ''} onValue={choose} />
    </Field>
  );
}
