import { is, type Moddle } from '../../../domain/diagram/bpmn';
import { defineTexts } from '../../../lib/i18n/texts';
import { Field, Select } from '../../../ui';
import { gatheringsIn, standardLoopOf } from '../../../modeling/repeating';
import { addLoop, loopOf } from '../../../modeling/signing';
import { useSubject } from './context';
import { Gatherings } from './Gatherings';
import { wholeNumber } from './inputs';
import { Section } from './Section';
import { ExpressionSetting, Flag, TextSetting, VariableSetting } from './settings';

const t = defineTexts({
  title: ['Repeating', '重复执行'],
  label: ['This step runs', '执行方式'],
  once: ['Once', '执行一次'],
  again: ['Again and again, while a condition holds', '满足条件时反复执行'],
  results: ['Each signer’s answers', '各会签人的填写结果'],
  parallel: ['For each item, all at once', '对每一项同时执行'],
  sequential: ['For each item, one after another', '对每一项依次执行'],
});

const WAYS = ['once', 'again', 'parallel', 'sequential'] as const;
const PASSES_MAX = 10_000;

export function LoopItems({ loop }: { loop: Moddle }) {
  return (
    <>
      <VariableSetting name="flowable:collection" of={loop} />
      <TextSetting name="flowable:elementVariable" of={loop} />
      <ExpressionSetting name="loopCardinality" of={loop} />
    </>
  );
}

function LoopEnd({ loop }: { loop: Moddle }) {
  const { editor } = useSubject();
  const maximum = loop.get('loopMaximum');
  return (
    <>
      <ExpressionSetting name="loopCondition" of={loop} kind="formula" />
      <TextSetting
        name="loopMaximum"
        kind="number"
        check={wholeNumber(PASSES_MAX)}
        value={typeof maximum === 'number' ? String(maximum) : ''}
        onValue={(text) => editor.set(loop, { loopMaximum: text && Number(text) })}
      />
      <Flag
        name="testBefore"
        value={loop.get('testBefore') === true}
        onValue={(testBefore) => editor.set(loop, { testBefore })}
      />
    </>
  );
}

/** An approval runs for each of several people as a countersign, which its approvers set. */
export function RepeatSection() {
  const { editor, element } = useSubject();
  const loop = loopOf(element);
  const standard = standardLoopOf(element);
  const isApproval = is(element, 'UserTask');
  if (isApproval && loop)
    return (
      <Section title={t('results')} hasSettings={gatheringsIn(editor, loop).length > 0}>
        <Gatherings loop={loop} />
      </Section>
    );
  const order = loop?.get('isSequential') ? 'sequential' : 'parallel';
  function choose(way: (typeof WAYS)[number]) {
    editor.inOneStep(() => {
      if (way === 'once') editor.set(element, { loopCharacteristics: undefined });
      else if (way === 'again')
        editor.set(element, {
          loopCharacteristics: editor.create('bpmn:StandardLoopCharacteristics', element),
        });
      else editor.set(addLoop(editor, element), { isSequential: way === 'sequential' });
    });
  }
  return (
    <Section title={t('title')} hasSettings={!!loop || !!standard}>
      <Field label={t('label')}>
        <Select
          options={(isApproval ? WAYS.slice(0, 2) : WAYS).map((value) => ({
            value,
            label: t(value),
          }))}
          value={standard ? 'again' : loop ? order : 'once'}
          onValue={choose}
        />
      </Field>
      {standard && <LoopEnd loop={standard} />}
      {loop && (
        <>
          <LoopItems loop={loop} />
          <ExpressionSetting name="completionCondition" of={loop} kind="formula" />
          <Gatherings loop={loop} />
        </>
      )}
    </Section>
  );
}
