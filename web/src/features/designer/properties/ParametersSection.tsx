import { ArrowLeft, X } from 'lucide-preact';
import { is, textOf } from '../../../domain/diagram/bpmn';
import { common } from '../../../lib/i18n/common';
import { defineTexts } from '../../../lib/i18n/texts';
import { IconButton } from '../../../ui';
import { PARAMETER_TYPES, parametersOf } from '../../../modeling/repeating';
import { asOptions } from '../../../modeling/variables';
import { useSubject } from './context';
import { LazyInput } from './inputs';
import { Section } from './Section';
import { FlagSetting, Labelled } from './settings';
import { AddButton } from './AddButton';

const t = defineTexts({
  title: ['Inputs and outputs', '输入和输出'],
  name: ['Variable', '变量'],
  value: ['Text or formula', '文字或公式'],
});

function Parameters({ name }: { name: keyof typeof PARAMETER_TYPES }) {
  const { editor, element, variables } = useSubject();
  const rows = parametersOf(editor, element, name);
  const add = () =>
    editor.swapExtension(element, undefined, editor.create(PARAMETER_TYPES[name], element));
  return (
    <Labelled name={name} isGroup>
      {rows.map((row, index) => (
        <div key={`${index}/${rows.length}`} class="input-row">
          <LazyInput
            label={t('name')}
            placeholder={t('name')}
            suggestions={name === 'bf:output' ? asOptions(variables) : undefined}
            value={textOf(row, 'name')}
            onValue={(text) => editor.set(row, { name: text })}
          />
          <ArrowLeft />
          <LazyInput
            label={t('value')}
            placeholder={t('value')}
            value={textOf(row, 'value')}
            onValue={(value) => editor.set(row, { value })}
          />
          <IconButton
            isSmall
            icon={X}
            label={common('delete')}
            onClick={() => editor.swapExtension(element, row, undefined)}
          />
        </div>
      ))}
      <AddButton onClick={add} />
    </Labelled>
  );
}

/** An event has it only where its file came with some. */
export function ParametersSection() {
  const { editor, element, get } = useSubject();
  const hasOutputs = parametersOf(editor, element, 'bf:output').length > 0;
  const hasAny = hasOutputs || parametersOf(editor, element, 'bf:input').length > 0;
  const isAnswered = is(
    element,
    'ServiceTask',
    'SendTask',
    'ScriptTask',
    'BusinessRuleTask',
    'CallActivity',
  );
  if (!hasAny && !is(element, 'Activity')) return null;
  return (
    <Section title={t('title')} hasSettings={hasAny}>
      <Parameters name="bf:input" />
      <Parameters name="bf:output" />
      {((isAnswered && hasOutputs) || get('bf:keepsAnswer')) && (
        <FlagSetting name="bf:keepsAnswer" />
      )}
    </Section>
  );
}
