import { flowElementsOf, childOf, childrenOf, type Moddle } from '../../../domain/diagram/bpmn';
import { defineTexts } from '../../../lib/i18n/texts';
import {
  ACCESSES,
  accessOf,
  isHiddenWithLines,
  setAccess,
  type Entry,
} from '../../../modeling/access';
import type { Editor } from '../../../modeling/editor';
import { isRequestStart, stepsOf } from '../../../modeling/forms';
import { labelOf } from '../../../modeling/kinds';
import { Select } from '../../../ui';
import './forms.css';

const t = defineTexts({
  field: ['Field', '字段'],
  editable: ['Editable', '可编辑'],
  readOnly: ['Read-only', '只读'],
  hidden: ['Hidden', '隐藏'],
  cell: ['{field} at {step}', '{step}：{field}'],
});

/** Those that a request reaches sooner come first. */
export function stepsInOrder(process: Moddle): Moddle[] {
  const steps = stepsOf(process);
  const elements = flowElementsOf(process);
  const reached = new Set(steps.filter(isRequestStart));
  for (const node of reached) {
    for (const each of childrenOf(node, 'flowElements')) reached.add(each);
    for (const flow of elements.filter((each) => childOf(each, 'sourceRef') === node))
      reached.add(childOf(flow, 'targetRef') ?? node);
  }
  return [...new Set([...reached, ...steps])].filter((each) => steps.includes(each));
}

interface Props {
  editor: Editor;
  steps: Moddle[];
  entries: Entry[];
}

export function AccessGrid({ editor, steps, entries }: Props) {
  function cell(step: Moddle, entry: Entry) {
    const isCovered = isHiddenWithLines(step, entry);
    const access = isCovered ? 'hidden' : accessOf(step, entry);
    const lines = entries.find(({ name }) => name === entry.lines);
    const field = lines ? `${lines.label} › ${entry.label}` : entry.label;
    const offered = ACCESSES.filter((each) => each !== 'editable' || !entry.isComputed);
    return (
      <td key={step.id} data-access={access}>
        <Select
          aria-label={t('cell', { field, step: labelOf(step) })}
          disabled={isCovered}
          options={offered.map((value) => ({ value, label: t(value) }))}
          value={access}
          onValue={(chosen) => setAccess(editor, step, entries, entry.name, chosen)}
        />
      </td>
    );
  }
  return (
    <table class="access-grid">
      <thead>
        <tr>
          <th scope="col">{t('field')}</th>
          {steps.map((step) => (
            <th key={step.id} scope="col">
              {labelOf(step)}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {entries.map((entry) => (
          <tr key={entry.name}>
            <th scope="row" class={entry.lines && 'is-column'}>
              {entry.label}
            </th>
            {steps.map((step) => cell(step, entry))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
