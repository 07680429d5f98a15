import { childOf, is, type Moddle } from '../../../domain/diagram/bpmn';
import { defineTexts } from '../../../lib/i18n/texts';
import { read, write } from '../../../modeling/attributes';
import {
  declaredNames,
  DECLARATIONS,
  eventDefinitionOf,
  referredName,
  referTo,
  type DeclarationKind,
} from '../../../modeling/triggers';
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

const t = defineTexts({
  message: ['Message', '消息'],
  signal: ['Signal', '信号'],
  error: ['Error', '错误'],
  timer: ['Timer', '定时器'],
  end: ['Result', '结果'],
  link: ['Link', '链接'],
  anyError: ['Any error', '任意错误'],
});

function Reference({ holder, kind }: { holder: Moddle; kind: DeclarationKind }) {
  const { editor, element } = useSubject();
  return (
    <TextSetting
      name={`${kind}Ref`}
      placeholder={kind === 'error' && is(element, 'CatchEvent') ? t('anyError') : undefined}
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

export function OutcomeSection() {
  const { element, process } = useSubject();
  const definition = eventDefinitionOf(element);
  return (
    <Section title={t('end')} isOpen>
      <ChoiceSetting name="bf:outcome" />
      {is(definition, 'TerminateEventDefinition') && element.$parent !== process && (
        <FlagSetting name="flowable:terminateAll" of={definition} />
      )}
    </Section>
  );
}
