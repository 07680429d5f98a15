import type { Moddle } from '../../../domain/diagram/bpmn';
import { defineTexts } from '../../../lib/i18n/texts';
import { Field, Select } from '../../../ui';
import { addLoop, loopOf } from '../../../modeling/signing';
import { useSubject } from './context';
import { Section } from './Section';
import { ExpressionSetting, TextSetting, VariableSetting } from './settings';

const t = defineTexts({
  title: ['Repeating', '重复执行'],
  label: ['This step runs', '执行方式'],
  once: ['Once', '执行一次'],
  parallel: ['For each item, all at once', '对每一项同时执行'],
  sequential: ['For each item, one after another', '对每一项依次执行'],
});

const WAYS = ['once', 'parallel', 'sequential'] as const;

export function LoopItems({ loop }: { loop: Moddle }) {
  return (
    <>
      <VariableSetting name="flowable:collection" of={loop} />
      <TextSetting name="flowable:elementVariable" of={loop} />
      <ExpressionSetting name="loopCardinality" of={loop} />
    </>
  );
}

/** For any activity but an approval, whose repeating is its countersign. */
export function RepeatSection() {
  const { editor, element } = useSubject();
  const loop = loopOf(element);
  const order = loop?.get('isSequential') ? 'sequential' : 'parallel';
  function choose(way: (typeof WAYS)[number]) {
    editor.inOneStep(() => {
      if (way === 'once') editor.set(element, { loopCharacteristics: undefined });
      else editor.set(addLoop(editor, element), { isSequential: way === 'sequential' });
    });
  }
  return (
    <Section title={t('title')} hasSettings={!!loop}>
      <Field label={t('label')}>
        <Select
          options={WAYS.map((value) => ({ value, label: t(value) }))}
          value={loop ? order : 'once'}
          onValue={choose}
        />
      </Field>
      {loop && (
        <>
          <LoopItems loop={loop} />
          <ExpressionSetting name="completionCondition" of={loop} kind="formula" />
        </>
      )}
    </Section>
  );
}
