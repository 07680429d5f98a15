import { Trash2 } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { flowElementsOf, is, type Moddle } from '../../../domain/diagram/bpmn';
import { liesInHandler } from '../../../domain/diagram/undoing';
import type { ControlVerdict } from '../api';
import { textIn, type Text } from '../../../lib/i18n/texts';
import { entriesOf } from '../../../modeling/access';
import { read, readList, write } from '../../../modeling/attributes';
import type { Editor } from '../../../modeling/editor';
import { isFeel, withLabels } from '../../../modeling/formulaText';
import { labelOf } from '../../../modeling/kinds';
import { recordOf } from '../../../modeling/record';
import { conditions } from '../../../modeling/rules';
import { routeOperandsOf, variablesOf } from '../../../modeling/variables';
import { describeCondition, learnConditions } from '../../../modeling/words/condition';
import { Badge, Button, IconButton, Select } from '../../../ui';
import { useLoad } from '../../../ui/hooks';
import { Picker, type PickerOption } from '../../../ui/Picker';
import type { Finding } from '../api';
import { FindingList } from '../editor/FindingList';
import { applyFix } from '../editor/fixes';
import { ConditionEditor } from '../formulas/ConditionEditor';
import { LazyInput } from '../properties/inputs';
import { t } from './texts';

const SENTENCES = {
  approval: [
    'When{when}{oneOf}{approvedBy}must have approved{covers}before{before}',
    '当{when}时，在{before}之前，必须由{approvedBy}{oneOf}审批{covers}',
  ],
  different: [
    'When{when}{different}are different people, before{before}',
    '当{when}时，在{before}之前，{different}须由不同的人审批',
  ],
  both: [
    'When{when}{oneOf}{approvedBy}must have approved{covers}and{different}are different people, before{before}',
    '当{when}时，在{before}之前，必须由{approvedBy}{oneOf}审批{covers}且{different}须由不同的人审批',
  ],
} satisfies Record<string, Text>;

const TONES = { holds: 'success', violated: 'danger', undecided: 'warning' } as const;

interface Props {
  editor: Editor;
  process: Moddle;
  control: Moddle;
  /** Of one that names no step yet. */
  isForDifferent: boolean;
  verdict?: ControlVerdict;
  findings: Finding[];
}

/** Each picker stays on one line with the words that lead to it. */
function Sentence({ text, slots }: { text: Text; slots: Record<string, ComponentChildren> }) {
  const phrases = textIn(text)
    .split('}')
    .map((phrase) => phrase.split('{'));
  return (
    <div class="control-sentence">
      {phrases.map(([words, slot = ''], index) => (
        <span key={index}>
          {words && <span>{words}</span>}
          {slots[slot]}
        </span>
      ))}
    </div>
  );
}

export function ControlCard({ editor, process, control, verdict, findings, ...props }: Props) {
  const [isEditing, setEditing] = useState(false);
  const [isForDifferent] = useState(props.isForDifferent || !!read(control, 'different'));
  const set = (name: string, value: string) => write(editor, control, { [name]: value });
  const record = recordOf(editor, process);
  const operands = routeOperandsOf(editor, process);
  const when = read(control, 'when');
  useLoad(() => learnConditions([when], operands), [when]);

  const optionOf = (step: Moddle) => ({ id: step.id, name: labelOf(step) });
  const activities = flowElementsOf(process).filter(
    (each) => is(each, 'Activity') && !liesInHandler(each),
  );
  const approvals = activities.filter((each) => is(each, 'UserTask')).map(optionOf);
  const columns = entriesOf(record).filter(({ lines }) => lines);
  const fields = [...variablesOf(editor, process), ...columns].map(({ name, label }) => ({
    id: name,
    name: label,
  }));

  function picker(name: 'approvedBy' | 'different' | 'covers', placeholder: string) {
    const options: PickerOption[] = name === 'covers' ? fields : approvals;
    const known = (id: string) => options.find((each) => each.id === id);
    const search = (text: string) =>
      Promise.resolve(
        options.filter((each) => each.name.toLowerCase().includes(text.toLowerCase())),
      );
    return (
      <Picker
        label={t(name)}
        isMultiple
        value={readList(control, name)}
        onValue={(ids) => set(name, ids.join(' '))}
        placeholder={placeholder}
        search={search}
        nameOf={(id) => known(id)?.name ?? (name === 'covers' ? id : t('goneStep'))}
        problemOf={(id) => (known(id) || name === 'covers' ? undefined : t('gone'))}
      />
    );
  }

  const before = read(control, 'before');
  const moments = [{ id: '', name: t('end') }, ...activities.map(optionOf)];
  if (!moments.some(({ id }) => id === before)) {
    const other = editor.shapeOf(before)?.businessObject;
    moments.push(other ? optionOf(other) : { id: before, name: t('goneStep') });
  }
  const isFormula = !conditions.of(when) && isFeel(when);
  const words = isFormula ? withLabels(when, operands) : describeCondition(when, operands);
  const slots = {
    when: (
      <button
        type="button"
        class="input control-when"
        title={t('when')}
        aria-expanded={isEditing}
        onClick={() => setEditing(!isEditing)}
      >
        {words || t('always')}
      </button>
    ),
    oneOf: readList(control, 'approvedBy').length > 1 && <span>{t('oneOf')}</span>,
    approvedBy: picker('approvedBy', t('chooseSteps')),
    different: picker('different', t('chooseSteps')),
    covers: picker('covers', t(when ? 'coversCondition' : 'coversRequest')),
    before: (
      <Select
        aria-label={t('before')}
        options={moments.map(({ id, name }) => ({ value: id, label: name }))}
        value={before}
        onValue={(id) => set('before', id)}
      />
    ),
  };
  const isWaiting = verdict === 'undecided' && findings.length === 0;
  const kind = !isForDifferent ? 'approval' : read(control, 'approvedBy') ? 'both' : 'different';
  return (
    <li class="control" aria-label={control.name}>
      <div class="control-head">
        <LazyInput
          label={t('name')}
          value={read(control, 'name')}
          onValue={(name) => set('name', name)}
        />
        <span class="grow" role="status">
          {isWaiting && <small class="muted">{t('waiting')}</small>}
          {verdict && !isWaiting && <Badge tone={TONES[verdict]}>{t(verdict)}</Badge>}
        </span>
        <IconButton
          icon={Trash2}
          label={t('remove')}
          onClick={() => editor.swapExtension(process, control, undefined)}
        />
      </div>
      <Sentence text={SENTENCES[kind]} slots={slots} />
      {isEditing && (
        <div class="control-condition stack" role="group" aria-label={t('when')}>
          <ConditionEditor
            scope={{ editor, record, operands, isRoute: true }}
            value={when}
            onValue={(expression) => set('when', expression)}
          />
          <Button isSmall kind="primary" onClick={() => setEditing(false)}>
            {t('done')}
          </Button>
        </div>
      )}
      {findings.length > 0 && (
        <FindingList findings={findings} onFix={(fixed) => applyFix(editor, fixed)} />
      )}
    </li>
  );
}
