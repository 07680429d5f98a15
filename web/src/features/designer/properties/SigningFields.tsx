import { useState } from 'preact/hooks';
import type { Moddle } from '../../../domain/diagram/bpmn';
import { defineTexts } from '../../../lib/i18n/texts';
import { Field, Select } from '../../../ui';
import { useLoad } from '../../../ui/hooks';
import { quorums } from '../../../modeling/rules';
import {
  isVote,
  loopOf,
  quorumTextOf,
  removeSigning,
  setSigning,
  signingOf,
  type Signing,
} from '../../../modeling/signing';
import { useSubject } from './context';
import { LazyInput, wholeNumber } from './inputs';
import { ChoiceSetting, ExpressionSetting, Flag, TextSetting } from './settings';

const t = defineTexts({
  label: ['With several approvers', '多人审批方式'],
  single: ['One of them takes the task', '任意一人领取处理'],
  all: ['All must approve', '会签：须全部同意'],
  sequence: ['All must approve, in sequence', '依次审批：按顺序全部同意'],
  any: ['Any one approval is enough', '或签：一人同意即可'],
  majority: ['More than half must approve', '过半数同意'],
  ratio: ['A share must approve', '按比例通过'],
  count: ['A number must approve', '按人数通过'],
  custom: ['By my own conditions', '自定义条件'],
  ratioAmount: ['At least this percentage', '同意比例不低于（%）'],
  countAmount: ['At least this many people', '同意人数不少于'],
  endsEarly: ['The vote ends as soon as its result is certain.', '结果一旦确定，投票即告结束。'],
  counters: [
    'Count with nrOfInstances, nrOfApproved, nrOfRejected and nrOfCompletedInstances.',
    '可用的计数：nrOfInstances（总人数）、nrOfApproved（同意）、nrOfRejected（反对）、nrOfCompletedInstances（已处理）。',
  ],
});

const PRESETS = [
  'single',
  'all',
  'sequence',
  'any',
  'majority',
  'ratio',
  'count',
  'custom',
] as const;
type Quorum = NonNullable<Signing['quorum']>;
type Preset = (typeof PRESETS)[number];

const AMOUNTS = { ratio: { first: 60, max: 100 }, count: { first: 2, max: 1000 } };

function presetOf({ quorum, isSequential }: Signing): Preset {
  if (!quorum) return 'custom';
  return quorum.kind === 'all' && isSequential ? 'sequence' : quorum.kind;
}

/** How the approvers of a countersign decide. */
export const signingName = (task: Moddle) => t(presetOf(signingOf(task)));

/** A quorum below all means little unless a reject is a vote, so those presets begin as one. */
function signingFor(preset: Exclude<Preset, 'single' | 'custom'>, present: Signing): Signing {
  const kind = preset === 'sequence' ? 'all' : preset;
  const amount = kind === 'ratio' || kind === 'count' ? AMOUNTS[kind].first : 0;
  const isCounted = kind === 'majority' || amount > 0;
  const kept = present.onReject === 'withdraw' ? 'withdraw' : 'group';
  return {
    quorum: { kind, amount },
    onReject: isCounted ? 'vote' : kept,
    isSequential: preset === 'sequence',
  };
}

function Amount({ quorum, onQuorum }: { quorum: Quorum; onQuorum: (quorum: Quorum) => void }) {
  const { kind, amount } = quorum;
  if (kind !== 'ratio' && kind !== 'count') return null;
  return (
    <Field label={t(`${kind}Amount`)}>
      <LazyInput
        kind="number"
        check={wholeNumber(AMOUNTS[kind].max, { isRequired: true })}
        value={String(amount)}
        onValue={(text) => onQuorum({ kind, amount: Number(text) })}
      />
    </Field>
  );
}

export function SigningFields() {
  const { editor, element, get } = useSubject();
  const [wantsCustom, setWantsCustom] = useState(false);
  const loop = loopOf(element);
  const text = quorumTextOf(element);
  useLoad(() => quorums.learn([text]), Object.values(text));
  const present = () => ({ ...signingOf(element), ...(wantsCustom && { quorum: undefined }) });
  const signing = present();
  const preset = loop ? presetOf(signing) : 'single';
  const change = (changes: Partial<Signing>) =>
    void editor.inTurn(() => setSigning(editor, element, { ...present(), ...changes }));

  function choose(chosen: Preset) {
    void editor.inTurn(async () => {
      if (chosen === 'single') removeSigning(editor, element);
      else if (chosen === 'custom')
        await setSigning(editor, element, { ...present(), quorum: undefined });
      else await setSigning(editor, element, signingFor(chosen, present()));
      setWantsCustom(chosen === 'custom');
    });
  }

  return (
    <>
      <Field label={t('label')}>
        <Select
          options={PRESETS.map((value) => ({ value, label: t(value) }))}
          value={preset}
          onValue={choose}
        />
      </Field>
      {loop && (
        <>
          {signing.quorum && (
            <Amount
              key={preset}
              quorum={signing.quorum}
              onQuorum={(quorum) => change({ quorum })}
            />
          )}
          {signing.quorum?.kind !== 'all' && (
            <Flag
              name="isSequential"
              value={signing.isSequential}
              onValue={(isSequential) => change({ isSequential })}
            />
          )}
          <ChoiceSetting name="bf:onReject" onValue={(onReject) => change({ onReject })} />
          {isVote(element) && signing.quorum && <small class="muted">{t('endsEarly')}</small>}
          {isVote(element) && <ChoiceSetting name="bf:onFail" />}
          {!get('bf:approvers') && <ChoiceSetting name="bf:onDuplicate" />}
          {preset === 'custom' && (
            <>
              <ExpressionSetting name="completionCondition" of={loop} kind="formula" />
              {isVote(element) && <TextSetting name="bf:passCondition" kind="formula" />}
              <small class="muted">{t('counters')}</small>
            </>
          )}
        </>
      )}
    </>
  );
}
