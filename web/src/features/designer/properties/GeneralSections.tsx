import { childrenOf, is, textOf, type Moddle } from '../../../domain/diagram/bpmn';
import { defineTexts } from '../../../lib/i18n/texts';
import { Field } from '../../../ui';
import { followStepInControls } from '../../../modeling/controls';
import { renameTarget } from '../editor/behaviours';
import { checkId, checkVariableName } from '../../../modeling/names';
import { useSubject } from './context';
import { DurationSetting } from './DurationInput';
import { LazyInput } from './inputs';
import { Section } from './Section';
import { FlagSetting, PickerSetting, StandardFlag, TextSetting } from './settings';
import { Listeners } from './Listeners';

const t = defineTexts({
  key: ['Key', '流程标识'],
  keyHint: ['Versions that share it are one process.', '标识相同的各个版本属于同一个流程。'],
  id: ['Id', '节点标识'],
  taken: ['Another element has this id.', '此标识已被其他节点使用。'],
  guidance: ['Shown to whoever gets this step', '将显示给此节点的处理人'],
  starters: ['Who may start it', '谁可以发起'],
  advanced: ['Advanced', '高级设置'],
});

function IdField() {
  const { editor, element, process } = useSubject();
  const isTaken = (id: string) =>
    id !== element.id && editor.modeler.get('moddle').ids.assigned(id);
  const rename = (id: string) =>
    editor.inOneStep(() => {
      renameTarget(editor, element.id, id);
      followStepInControls(editor, process, element.id, id);
      editor.set(element, { id });
    });
  return (
    <Field
      label={t(element === process ? 'key' : 'id')}
      hint={element === process ? t('keyHint') : undefined}
    >
      <LazyInput
        value={element.id}
        onValue={rename}
        check={(id) => checkId(id) ?? (isTaken(id) ? t('taken') : undefined)}
      />
    </Field>
  );
}

function Description() {
  const { editor, element } = useSubject();
  const [first, ...others] = childrenOf(element, 'documentation');
  function describe(text: string) {
    const written = text ? [editor.create('bpmn:Documentation', element, { text })] : [];
    editor.set(element, { documentation: [...written, ...others] });
  }
  return (
    <TextSetting
      name="documentation"
      kind="lines"
      placeholder={is(element, 'UserTask') ? t('guidance') : undefined}
      value={textOf(first, 'text')}
      onValue={describe}
    />
  );
}

const isNamed = (element: Moddle) => is(element, 'FlowElement', 'Process', 'Lane', 'MessageFlow');

export function GeneralFields() {
  const { element, process } = useSubject();
  return (
    <div class="property-fields">
      {isNamed(element) && <TextSetting name="name" />}
      {is(element, 'TextAnnotation') && <TextSetting name="text" kind="lines" />}
      {element === process && <IdField />}
      {(element === process || is(element, 'UserTask')) && <Description />}
    </div>
  );
}

export function StartersSection() {
  const { process } = useSubject();
  return (
    <Section title={t('starters')} isOpen>
      <PickerSetting name="flowable:candidateStarterUsers" of={process} from="people" />
      <PickerSetting name="flowable:candidateStarterGroups" of={process} from="groups" />
      <PickerSetting name="bf:starterDepartments" of={process} from="departments" />
    </Section>
  );
}

function eventsOf(element: Moddle): string[] {
  if (is(element, 'SequenceFlow')) return ['take'];
  return is(element, 'UserTask') ? ['start', 'end', 'create', 'complete'] : ['start', 'end'];
}

export function AdvancedSection() {
  const { element, process } = useSubject();
  return (
    <Section title={t('advanced')}>
      {element === process ? (
        <>
          <TextSetting
            name="bf:timeZone"
            suggestions={Intl.supportedValuesOf('timeZone').map((value) => ({ value }))}
          />
          <FlagSetting name="bf:feel" />
          <StandardFlag name="isExecutable" />
        </>
      ) : (
        <>
          <IdField />
          {!is(element, 'UserTask') && <Description />}
        </>
      )}
      {is(element, 'StartEvent') && element.$parent === process && (
        <TextSetting name="flowable:initiator" check={(name) => name && checkVariableName(name)} />
      )}
      {is(element, 'UserTask') && (
        <>
          <DurationSetting name="flowable:dueDate" />
          <TextSetting name="flowable:priority" placeholder="50" />
          <TextSetting name="flowable:category" />
        </>
      )}
      {is(element, 'ManualTask', 'SubProcess') && <FlagSetting name="bf:barrier" />}
      {is(element, 'Process', 'FlowNode', 'SequenceFlow') && (
        <Listeners events={eventsOf(element)} />
      )}
    </Section>
  );
}
