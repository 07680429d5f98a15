/** Choosing one of the process's decision tables, for an approval or a rule task. */
import { defineTexts } from '../../../lib/i18n/texts';
import { tablesOf } from '../../../modeling/tables';
import { Field, Select } from '../../../ui';
import { outputOf } from '../tables/columns';
import { useSubject } from './context';
import { ChoiceSetting, labelOfSetting, TextSetting } from './settings';

const t = defineTexts({
  choose: ['Choose…', '请选择…'],
  hint: ['Tables are made on the tab “Tables”.', '决策表在“决策表”页签中创建。'],
  holds: ['Its cells name', '单元格中是'],
  people: ['People', '成员'],
  group: ['Groups', '用户组'],
});

function useTables() {
  const { editor, process, get } = useSubject();
  const tables = tablesOf(editor, process);
  return { tables, table: tables.find(({ id }) => id === get('bf:decision')) };
}

function TableChoice({ onValue }: { onValue: (id: string) => void }) {
  const { tables, table } = useTables();
  const options = tables.map(({ id, name }) => ({ value: id, label: name }));
  return (
    <Field label={labelOfSetting('bf:decision')} hint={t('hint')}>
      <Select
        options={[{ value: '', label: t('choose') }, ...options]}
        value={table?.id ?? ''}
        onValue={onValue}
      />
    </Field>
  );
}

export function ApproverTable() {
  const { process, get, set } = useSubject();
  const { tables, table } = useTables();
  function take(id: string, output = '') {
    const chosen = tables.find((each) => each.id === id);
    const column = chosen && outputOf(process, chosen, output || chosen.outputs[0]?.name);
    const rule = column?.directory === 'group' ? 'group' : 'people';
    set({ 'bf:decision': id, 'bf:decisionOutput': output, 'bf:approvers': rule });
  }
  return (
    <>
      <TableChoice onValue={take} />
      {table && table.outputs.length > 1 && (
        <Field label={labelOfSetting('bf:decisionOutput')}>
          <Select
            options={table.outputs.map(({ name, label }) => ({ value: name, label }))}
            value={get('bf:decisionOutput') || (table.outputs[0]?.name ?? '')}
            onValue={(output) => take(table.id, output)}
          />
        </Field>
      )}
      {table && (
        <Field label={t('holds')}>
          <Select
            options={(['people', 'group'] as const).map((value) => ({ value, label: t(value) }))}
            value={get('bf:approvers') === 'group' ? 'group' : 'people'}
            onValue={(rule) => set({ 'bf:approvers': rule })}
          />
        </Field>
      )}
    </>
  );
}

export const NO_TABLE = {
  'bf:decision': '',
  'bf:result': '',
  'bf:resultAs': '',
  'bf:onNoRule': '',
};

export function RuleTable() {
  const { get, set } = useSubject();
  return (
    <>
      <TableChoice onValue={(id) => set(id ? { 'bf:decision': id } : NO_TABLE)} />
      {get('bf:decision') && (
        <>
          <TextSetting
            name="bf:result"
            onValue={(name) => set({ 'bf:result': name, ...(name ? {} : { 'bf:resultAs': '' }) })}
          />
          {get('bf:result') && <ChoiceSetting name="bf:resultAs" />}
          <ChoiceSetting name="bf:onNoRule" />
        </>
      )}
    </>
  );
}
