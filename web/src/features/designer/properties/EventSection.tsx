import { childOf, is, type Moddle } from '../../../domain/diagram/bpmn';
import { defineTexts } from '../../../lib/i18n/texts';
import { expressionIn, read, write } from '../../../modeling/attributes';
import { recordOf } from '../../../modeling/record';
import {
  declaredNames,
  DECLARATIONS,
  eventDefinitionOf,
  referredName,
  referTo,
  type DeclarationKind,
} from '../../../modeling/triggers';
import { routeOperandsOf } from '../../../modeling/variables';
import { ConditionEditor } from '../formulas/ConditionEditor';
import { useSubject } from './context';
import { Section } from './Section';
import {
  ChoiceSetting,
  Flag,
  FlagSetting,
  StandardFlag,
  TextSetting,
  VariableSetting,
} from './settings';
import { TimerFields } from './TimerFields';
import { CompensationSection } from './UndoSections';

const t = defineTexts({
  message: ['Message', '消息'],
  signal: ['Signal', '信号'],
  error: ['Error', '错误'],
  timer: ['Timer', '定时器'],
  end: ['Result', '结果'],
  link: ['Link', '链接'],
  escalation: ['Escalation', '升级'],
  condition: ['Awaited condition', '等待的条件'],
  whenTested: ['It is tested whenever the request changes.', '申请每次发生变化时都会判断此条件。'],
  anyError: ['Any error', '任意错误'],
  anyEscalation: ['Any escalation', '任意升级'],
});

function Reference({ holder, kind }: { holder: Moddle; kind: DeclarationKind }) {
  const { editor, element } = useSubject();
  const isCoded = kind === 'error' || kind === 'escalation';
  // A file from Flowable may have the name there. Once that is emptied, a declaration takes over.
  const formula = isCoded ? undefined : (`flowable:${kind}Expression` as const);
  if (formula && read(holder, formula) && !referredName(holder, kind))
    return <TextSetting name={formula} of={holder} />;
  const forAny = t(kind === 'error' ? 'anyError' : 'anyEscalation');
  return (
    <TextSetting
      name={`${kind}Ref`}
      placeholder={isCoded && is(element, 'CatchEvent') ? forAny : undefined}
      suggestions={declaredNames(editor, kind).map((value) => ({ value }))}
      value={referredName(holder, kind)}
      onValue={(name) => referTo(editor, holder, kind, name)}
    />
  );
}

function SignalReach({ definition }: { definition: Moddle }) {
  const { editor } = useSubject();
  const signal = childOf(definition, DECLARATIONS.signal.reference);
  if (!signal) return null;
  return (
    <Flag
      name="flowable:scope"
      value={read(signal, 'flowable:scope') === 'processInstance'}
      onValue={(isLocal) =>
        write(editor, signal, { 'flowable:scope': isLocal ? 'processInstance' : '' })
      }
    />
  );
}

function Interrupting() {
  const { element } = useSubject();
  if (is(element, 'BoundaryEvent')) return <StandardFlag name="cancelActivity" />;
  const startsHandler = is(element, 'StartEvent') && element.$parent?.get('triggeredByEvent');
  return startsHandler ? <StandardFlag name="isInterrupting" /> : null;
}

function ConditionSection({ definition }: { definition: Moddle }) {
  const { editor, process } = useSubject();
  const operands = routeOperandsOf(editor, process);
  return (
    <Section title={t('condition')} isOpen>
      <ConditionEditor
        scope={{ editor, record: recordOf(editor, process), operands, isRoute: true }}
        value={expressionIn(definition, 'condition')}
        onValue={(expression) => editor.setExpression(definition, 'condition', expression)}
      />
      <p class="muted">{t('whenTested')}</p>
      <Interrupting />
    </Section>
  );
}

/** For a message event, and a send or receive task. */
export function MessageSection({ holder }: { holder: Moddle }) {
  const { element, process } = useSubject();
  const message = childOf(holder, DECLARATIONS.message.reference);
  const startsProcess = is(element, 'StartEvent') && element.$parent === process;
  return (
    <Section title={t('message')} isOpen>
      <Reference holder={holder} kind="message" />
      {!startsProcess && (
        <VariableSetting
          name="bf:correlateBy"
          placeholder={message && read(message, 'bf:correlateBy')}
        />
      )}
      <Interrupting />
      {is(element, 'CatchEvent', 'ReceiveTask') && <FlagSetting name="bf:barrier" whenAbsent />}
    </Section>
  );
}

export function TriggerSection() {
  const { element } = useSubject();
  const definition = eventDefinitionOf(element);
  if (!definition) return null;
  switch (definition.$type) {
    case 'bpmn:MessageEventDefinition':
      return <MessageSection holder={definition} />;
    case 'bpmn:SignalEventDefinition':
      return (
        <Section title={t('signal')} isOpen>
          <Reference holder={definition} kind="signal" />
          <SignalReach definition={definition} />
          <Interrupting />
          <FlagSetting name="bf:barrier" whenAbsent={is(element, 'CatchEvent')} />
        </Section>
      );
    case 'bpmn:TimerEventDefinition':
      return (
        <Section title={t('timer')} isOpen>
          <TimerFields timer={definition} />
          <Interrupting />
          {is(element, 'IntermediateCatchEvent') && <FlagSetting name="bf:barrier" />}
        </Section>
      );
    case 'bpmn:ErrorEventDefinition':
      return (
        <Section title={t('error')} isOpen>
          <Reference holder={definition} kind="error" />
        </Section>
      );
    case 'bpmn:EscalationEventDefinition':
      return (
        <Section title={t('escalation')} isOpen>
          <Reference holder={definition} kind="escalation" />
          <Interrupting />
        </Section>
      );
    case 'bpmn:ConditionalEventDefinition':
      return <ConditionSection definition={definition} />;
    case 'bpmn:CompensateEventDefinition':
      return is(element, 'ThrowEvent') ? <CompensationSection definition={definition} /> : null;
    case 'bpmn:LinkEventDefinition':
      return (
        <Section title={t('link')} isOpen>
          <TextSetting name="name" of={definition} />
        </Section>
      );
    default:
      return null;
  }
}

const liesInRepeat = ({ $parent: outer }: Moddle): boolean =>
  !!outer &&
  (is(childOf(outer, 'loopCharacteristics'), 'MultiInstanceLoopCharacteristics') ||
    liesInRepeat(outer));

/** An imported process may have the setting for the sake of a repeated call that starts it. */
const mayEndRepeats = (end: Moddle, definition?: Moddle) =>
  liesInRepeat(end) || !!(definition && read(definition, 'flowable:terminateMultiInstance'));

export function OutcomeSection() {
  const { element, process } = useSubject();
  const definition = eventDefinitionOf(element);
  return (
    <Section title={t('end')} isOpen>
      <ChoiceSetting name="bf:outcome" />
      {is(definition, 'TerminateEventDefinition') && element.$parent !== process && (
        <FlagSetting name="flowable:terminateAll" of={definition} />
      )}
      {is(definition, 'TerminateEventDefinition') && mayEndRepeats(element, definition) && (
        <FlagSetting name="flowable:terminateMultiInstance" of={definition} />
      )}
    </Section>
  );
}
