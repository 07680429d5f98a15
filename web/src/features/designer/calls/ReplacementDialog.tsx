import { useEffect, useRef, useState } from 'preact/hooks';
import { api, getAll } from '../../../lib/api/client';
import type { CallReplacement, CallRule } from '../../../lib/api/types';
import { defineTexts } from '../../../lib/i18n/texts';
import { useStore } from '../../../lib/store';
import type { Editor } from '../../../modeling/editor';
import { recordOf } from '../../../modeling/record';
import { routeOperandsOf } from '../../../modeling/variables';
import { Button, Choices, Field, FormDialog, Notice, TextInput, toastError } from '../../../ui';
import { useLoad } from '../../../ui/hooks';
import type { Saver } from '../editor/saver';
import { ConditionEditor } from '../formulas/ConditionEditor';
import { replacedCall, type JavaCall } from './calls';
import { RuleFields } from './RuleFields';

const t = defineTexts({
  title: ['Replace a call to Java', '替换 Java 调用'],
  reach: [
    'Your choice serves every draft and every later import that has this call.',
    '此处的选择适用于所有含有该调用的草稿，以及今后导入的文件。',
  ],
  misfit: ['This call has a replacement that does not fit here.', '该调用已有的替换不适用于此处。'],
  misfitHint: [
    'A new one also serves the other files. To change only this one, edit the step itself.',
    '新的替换同样会用于其他文件。如只想修改此处，请直接编辑该节点。',
  ],
  way: ['Replace it with', '替换为'],
  rule: ['An approver rule', '审批人规则'],
  ruleHint: ['Such as the initiator’s manager, or a group.', '例如发起人的上级，或某个用户组。'],
  formula: ['A formula', '公式'],
  formulaHint: ['It is worked out from the request’s data.', '根据申请的数据计算。'],
  worker: ['A worker’s answer', '工作者的结果'],
  workerHint: [
    'A new step waits until your own program has given the value.',
    '新增一个节点，等待您自己的程序给出这个值。',
  ],
  text: ['Formula', '公式'],
  example: ['Such as {value} or {test}.', '例如 {value} 或 {test}。'],
  all: ['All have decided', '全部处理完毕'],
  any: ['One has approved', '有一人同意'],
  majority: ['More than half have approved', '过半数同意'],
  name: ['Name of the new step', '新节点的名称'],
  nameHint: ['People see it in a request’s progress.', '它会显示在申请的进度中。'],
  usualName: ['Automatic lookup', '系统查询'],
  topic: ['Topic', '主题'],
  topicHint: ['The worker asks for jobs with this topic.', '工作者按此主题领取作业。'],
  variable: ['Variable', '变量'],
  variableHint: [
    'The worker completes each job with the answer under this name.',
    '工作者完成作业时，以此名称提交结果。',
  ],
  replace: ['Replace', '替换'],
});

const WAYS = ['rule', 'formula', 'worker'] as const;
type Worker = NonNullable<CallReplacement['worker']>;
type Way = (typeof WAYS)[number];

const EXAMPLES = { value: '${owner}', test: '${amount > 1000}' };

const QUORUMS = [
  ['all', '${nrOfCompletedInstances == nrOfInstances}'],
  ['any', '${nrOfApproved > 0}'],
  ['majority', '${nrOfApproved * 2 > nrOfInstances}'],
] as const;

const wayOf = ({ rule, worker }: CallReplacement): Way =>
  rule ? 'rule' : worker ? 'worker' : 'formula';

/** `limits.needsBoss` and `limitsNeedsBoss`, for `limits.needsBoss(amount)`. */
function workerFor(call: string) {
  const [topic = ''] = call.split(/[([]/);
  const variable = topic.replace(/[.:](.)/g, (_, first: string) => first.toUpperCase());
  return { name: t('usualName'), topic, variable };
}

interface FormulaProps {
  call: JavaCall;
  editor?: Editor;
  value: string;
  onValue: (formula: string) => void;
}

function FormulaFields({ call, editor, value, onValue }: FormulaProps) {
  if (editor && call.ways.includes('feel') && !call.countsVotes) {
    const process = editor.processOf(editor.subject);
    const [record, operands] = [recordOf(editor, process), routeOperandsOf(editor, process)];
    const scope = { editor, record, operands, isRoute: true };
    return <ConditionEditor scope={scope} value={value} onValue={onValue} />;
  }
  return (
    <>
      <Field label={t('text')} hint={call.countsVotes ? undefined : t('example', EXAMPLES)}>
        <TextInput class="input formula" spellcheck={false} value={value} onValue={onValue} />
      </Field>
      {call.countsVotes && (
        <div class="row">
          {QUORUMS.map(([name, formula]) => (
            <Button key={name} isSmall onClick={() => onValue(formula)}>
              {t(name)}
            </Button>
          ))}
        </div>
      )}
    </>
  );
}

interface Props {
  call: JavaCall;
  present?: CallReplacement;
  /** Of the draft whose fields a formula can read. */
  editor?: Editor;
  onSaved: () => Promise<void> | void;
  onClose: () => void;
}

export function ReplacementDialog({ call, present, editor, onSaved, onClose }: Props) {
  const ways = WAYS.filter((each) => call.ways.includes(each));
  const fits =
    present && call.ways.includes(present.formula?.[0] === '=' ? 'feel' : wayOf(present));
  const [way, setWay] = useState(fits ? wayOf(present) : (ways[0] ?? 'formula'));
  const [rule, setRule] = useState<CallRule>(present?.rule ?? { approvers: 'manager' });
  const [worker, setWorker] = useState<Worker>(present?.worker ?? workerFor(call.text));
  const [formula, setFormula] = useState((fits ? present.formula : '') ?? '');
  // The server may still be writing a condition's text when the button is pressed.
  const latestFormula = useRef(formula);
  function changeFormula(text: string) {
    latestFormula.current = text;
    setFormula(text);
  }
  async function save() {
    await editor?.settled.value;
    const choices = { rule, worker, formula: latestFormula.current.trim() };
    await api.post('/call-replacements', { call: call.text, [way]: choices[way] });
    await onSaved();
  }
  return (
    <FormDialog title={t('title')} submitLabel={t('replace')} onSubmit={save} onClose={onClose}>
      <code class="typed">{call.text}</code>
      <p class="muted">{t('reach')}</p>
      {present && !fits && (
        <Notice tone="warning" title={t('misfit')}>
          {t('misfitHint')}
        </Notice>
      )}
      {ways.length > 1 && (
        <Choices
          label={t('way')}
          options={ways.map((value) => ({ value, label: t(value), hint: t(`${value}Hint`) }))}
          value={way}
          onValue={setWay}
        />
      )}
      {way === 'rule' && <RuleFields rule={rule} onRule={setRule} />}
      {way === 'formula' && (
        <FormulaFields call={call} editor={editor} value={formula} onValue={changeFormula} />
      )}
      {way === 'worker' &&
        (['name', 'topic', 'variable'] as const).map((name) => (
          <Field key={name} label={t(name)} hint={t(`${name}Hint`)} isRequired>
            <TextInput
              required
              value={worker[name] ?? ''}
              onValue={(text) =>
                setWorker({ ...worker, [name]: name === 'name' ? text : text.trim() })
              }
            />
          </Field>
        ))}
    </FormDialog>
  );
}

interface DraftProps {
  editor: Editor;
  saver: Saver;
  onOpen: () => void;
  onReload: () => void;
}

/** The server replaces calls as it reads a draft, so the draft is saved and read again. */
export function DraftReplacement({ editor, saver, onOpen, onReload }: DraftProps) {
  const call = useStore(replacedCall);
  const close = () => replacedCall.set(undefined);
  const { data, error } = useLoad(async () => {
    const all = call ? await getAll<CallReplacement>('/call-replacements') : [];
    return { call, present: all.find((each) => each.call === call?.text) };
  }, [call]);
  useEffect(() => call && onOpen(), [call]);
  useEffect(() => error && toastError(error), [error]);
  useEffect(() => close, []);
  if (!call || data?.call !== call) return null;
  return (
    <ReplacementDialog
      call={call}
      present={data.present}
      editor={editor}
      onSaved={() => saver.save().then(onReload)}
      onClose={close}
    />
  );
}
