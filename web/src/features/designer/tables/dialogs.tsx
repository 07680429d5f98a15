/** The two ways to make a table: from fields, and from a spreadsheet. */
import { useState } from 'preact/hooks';
import { rowsOf } from '../../../domain/forms/cells';
import { defineTexts } from '../../../lib/i18n/texts';
import type { Variable } from '../../../modeling/variables';
import {
  Checkbox,
  ErrorNotice,
  Field,
  FormDialog,
  Notice,
  Select,
  TextArea,
  TextInput,
  toggled,
} from '../../../ui';
import { useDebounced, useLoad } from '../../../ui/hooks';
import { approverColumns } from './columns';
import type { Grid } from './grid';
import { gridFrom, typeOfCells, type PastedColumn } from './pasting';

const t = defineTexts({
  new: ['New table', '新建决策表'],
  name: ['Name', '名称'],
  first: ['Approval matrix', '审批矩阵'],
  inputs: ['It depends on', '取决于'],
  gives: ['It gives', '结果'],
  result: ['Result', '结果'],
  paste: ['Paste from a spreadsheet', '从电子表格粘贴'],
  cells: ['Cells', '单元格'],
  cellsHint: [
    'Copy them with their headings, one rule in each row. An empty cell fits any value, so fill in merged ones. Write people by name, or “Manager”.',
    '请连同表头一起复制，每行一条规则。空单元格表示不限，因此合并的单元格须逐行填好。审批人写姓名，或写“直属上级”。',
  ],
  choose: ['Choose…', '请选择…'],
  skip: ['Leave it out', '忽略此列'],
  when: ['When: {name}', '条件：{name}'],
  then: ['Then: {name}', '结果：{name}'],
  variable: ['a variable of this name', '同名变量'],
  ready: ['{count} {count|rule|rules} can be read.', '可读取 {count} 条规则。'],
  replaces: [
    'They replace the columns and rules of “{name}”.',
    '它们将替换“{name}”现有的列和规则。',
  ],
  incomplete: [
    'Say what each column is. A table needs a condition and a result.',
    '请指定每一列的含义，条件和结果各至少一列。',
  ],
  wrong: ['{count} {count|cell needs|cells need} correcting', '有 {count} 个单元格需要修改'],
});

const PROBLEMS_SHOWN = 10;

interface Props {
  fields: Variable[];
  onGrid: (name: string, grid: Grid) => void;
  onClose: () => void;
}

export function NewTableDialog({ fields, onGrid, onClose }: Props) {
  const results = [...approverColumns(), { name: 'result', label: t('result') }];
  const [name, setName] = useState(t('first'));
  const [chosen, setChosen] = useState<string[]>([]);
  const [result, setResult] = useState('approvers');
  function submit() {
    const inputs = fields.filter((field) => chosen.includes(field.name));
    const outputs = results.filter((each) => each.name === result);
    onGrid(name.trim(), { inputs, outputs, rules: [[...inputs.map(() => ''), '']] });
    return Promise.resolve();
  }
  return (
    <FormDialog
      title={t('new')}
      canSubmit={!!name.trim() && chosen.length > 0}
      onSubmit={submit}
      onClose={onClose}
    >
      <Field label={t('name')}>
        <TextInput value={name} onValue={setName} />
      </Field>
      <Field label={t('inputs')} isGroup>
        {fields.map((field) => (
          <Checkbox
            key={field.name}
            value={chosen.includes(field.name)}
            onValue={(isOn) => setChosen(toggled(chosen, field.name, isOn))}
          >
            {field.label}
          </Checkbox>
        ))}
      </Field>
      <Field label={t('gives')}>
        <Select
          options={results.map((each) => ({ value: each.name, label: each.label }))}
          value={result}
          onValue={setResult}
        />
      </Field>
    </FormDialog>
  );
}

/** A role is `in:` and a field, `out:` and a kind of approvers, `in` or `out` alone, or `skip`. */
function guessRole(heading: string, fields: Variable[]): string {
  const plain = heading.replace(/\s*[(（].*/, '').toLowerCase();
  const field = fields.find(({ name, label }) =>
    [name, label].some((each) => [plain, heading.toLowerCase()].includes(each.toLowerCase())),
  );
  if (field) return `in:${field.name}`;
  if (/group|用户组/i.test(heading)) return 'out:approverGroups';
  return /approver|审批人/i.test(heading) ? 'out:approvers' : '';
}

function columnsFor([headings = [], ...rows]: string[][], roles: string[], fields: Variable[]) {
  return headings.map((label, index): PastedColumn | undefined => {
    const role = roles[index] ?? '';
    const isOutput = role.startsWith('out');
    const known = (isOutput ? approverColumns() : fields).find(({ name }) =>
      role.endsWith(`:${name}`),
    );
    if (!known && role !== 'in' && role !== 'out') return undefined;
    const count = roles.slice(0, index + 1).filter((each) => each === role).length;
    const own = label.replace(/[^\p{L}\p{N}_]+/gu, '_').replace(/^(?=\d|$)/, '_');
    const name = known ? known.name + (isOutput && count > 1 ? String(count) : '') : own;
    const type =
      known?.type ??
      typeOfCells(
        rows.map((row) => row[index] ?? ''),
        isOutput,
      );
    return { isOutput, variable: { ...known, name, label, type } };
  });
}

/** With `replaced`, the name of a table, it fills that one. */
export function PasteDialog({ fields, replaced, onGrid, onClose }: Props & { replaced?: string }) {
  const [name, setName] = useState(replaced ?? t('first'));
  const [typed, setTyped] = useState('');
  const [chosen, setChosen] = useState<Record<string, string>>({});
  const text = useDebounced(typed);
  const sheet = rowsOf(text).map((row) => row.map((cell) => cell.trim()));
  const headings = text.trim() ? (sheet[0] ?? []) : [];
  const roles = headings.map(
    (each, index) => chosen[`${index} ${each}`] ?? guessRole(each, fields),
  );
  const key = `${roles.join()}\n${text}`;
  const { data, error } = useLoad(
    async () => ({ key, ...(await gridFrom(sheet.slice(1), columnsFor(sheet, roles, fields))) }),
    [key],
  );
  const read = data?.key === key && typed === text ? data : undefined;
  const isComplete =
    !roles.includes('') &&
    ['in', 'out'].every((side) => roles.some((role) => role.startsWith(side)));
  const grid =
    isComplete && read?.problems.length === 0 && read.grid.rules.length > 0 ? read.grid : undefined;
  const options = [
    { value: '', label: t('choose') },
    ...fields.map((each) => ({ value: `in:${each.name}`, label: t('when', { name: each.label }) })),
    { value: 'in', label: t('when', { name: t('variable') }) },
    ...approverColumns().map((each) => ({
      value: `out:${each.name}`,
      label: t('then', { name: each.label }),
    })),
    { value: 'out', label: t('then', { name: t('variable') }) },
    { value: 'skip', label: t('skip') },
  ];
  return (
    <FormDialog
      isWide
      title={t('paste')}
      canSubmit={!!grid && !!name.trim()}
      onSubmit={() => {
        if (grid) onGrid(name.trim(), grid);
        return Promise.resolve();
      }}
      onClose={onClose}
    >
      <Field label={t('cells')} hint={t('cellsHint')}>
        <TextArea
          class="input pasted-cells"
          rows={7}
          wrap="off"
          spellcheck={false}
          value={typed}
          onValue={setTyped}
        />
      </Field>
      <div class="pasted-columns">
        {headings.map((heading, index) => (
          <Field key={index} label={heading}>
            <Select
              options={options}
              value={roles[index] ?? ''}
              onValue={(role) => setChosen({ ...chosen, [`${index} ${heading}`]: role })}
            />
          </Field>
        ))}
      </div>
      {!replaced && (
        <Field label={t('name')}>
          <TextInput value={name} onValue={setName} />
        </Field>
      )}
      <ErrorNotice error={error} />
      {headings.length > 0 && !isComplete && <Notice title={t('incomplete')} />}
      {read && read.problems.length > 0 && (
        <Notice tone="danger" title={t('wrong', { count: read.problems.length })}>
          {read.problems.slice(0, PROBLEMS_SHOWN).map((problem) => (
            <div key={problem}>{problem}</div>
          ))}
        </Notice>
      )}
      {grid && (
        <Notice tone="success" title={t('ready', { count: grid.rules.length })}>
          {replaced && <div>{t('replaces', { name: replaced })}</div>}
        </Notice>
      )}
    </FormDialog>
  );
}
