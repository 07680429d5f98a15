import { useMemo } from 'preact/hooks';
import { childOf, childrenOf, is, type Moddle } from '../../../domain/diagram/bpmn';
import { defineTexts } from '../../../lib/i18n/texts';
import type { Prospect } from '../api';
import { kindOf } from '../../../modeling/kinds';
import type { Editor } from '../../../modeling/editor';
import { isRequestStart } from '../../../modeling/forms';
import { eventDefinitionOf } from '../../../modeling/triggers';
import { variablesOf } from '../../../modeling/variables';
import { ApproverSection } from './ApproverSection';
import { SubjectContext, useSubject } from './context';
import { AfterApprovalSection, DrawsSection } from './DrawsSection';
import { MessageSection, OutcomeSection, TriggerSection } from './EventSection';
import { FormSection } from './FormSection';
import { AdvancedSection, GeneralFields, StartersSection } from './GeneralSections';
import { NamingSection } from './NamingSection';
import { ActionsSection, SpecialCasesSection, TimeLimitSection } from './PolicySections';
import './properties.css';
import { ReadersSection } from './ReadersSection';
import { RejectDefaultsSection, RejectSection, ReturningSection } from './RejectSections';
import { RepeatSection } from './RepeatSection';
import {
  ConditionSection,
  ForkSection,
  RoutesSection,
  ScopeSection,
  takesConditions,
} from './RouteSections';
import { CallSection, ServiceSection } from './WorkSections';

const t = defineTexts({ title: ['Properties', '属性'] });

interface SectionProps {
  prospects?: Prospect[];
  onEditForm: () => void;
}

function Sections({ prospects, onEditForm }: SectionProps) {
  const { element, process, get } = useSubject();
  const definition = eventDefinitionOf(element);
  const isTask = is(element, 'UserTask');
  const isStep = isTask || isRequestStart(element);
  const isScope = is(element, 'SubProcess', 'CallActivity') && !element.get('triggeredByEvent');
  const throwsMessage = is(element, 'ThrowEvent') && is(definition, 'MessageEventDefinition');
  const splits = is(element, 'FlowNode') && childrenOf(element, 'outgoing').length > 1;
  const canFork = is(element, 'ParallelGateway', 'InclusiveGateway', 'Task');
  const hasCondition =
    takesConditions(childOf(element, 'sourceRef')) || !!element.get('conditionExpression');
  return (
    <>
      {element === process && <StartersSection />}
      {element === process && <NamingSection />}
      {element === process && <DrawsSection />}
      {element === process && <ReadersSection />}
      {element === process && <RejectDefaultsSection />}
      {element === process && <AfterApprovalSection />}
      {is(element, 'SequenceFlow') && hasCondition && <ConditionSection />}
      {isTask && <ApproverSection />}
      {isTask && <RejectSection prospects={prospects} />}
      {isStep && <FormSection onEditForm={onEditForm} />}
      {isStep && <ReturningSection />}
      {isTask && <SpecialCasesSection />}
      {isTask && <TimeLimitSection />}
      {isStep && <ActionsSection />}
      <TriggerSection />
      {is(element, 'SendTask', 'ReceiveTask') && <MessageSection holder={element} />}
      {(is(element, 'ServiceTask', 'SendTask', 'ScriptTask', 'BusinessRuleTask') ||
        throwsMessage) && <ServiceSection />}
      {is(element, 'CallActivity') && <CallSection />}
      {isScope && <ScopeSection />}
      {canFork && (splits || get('bf:rejectScope')) && <ForkSection />}
      {splits && takesConditions(element) && <RoutesSection />}
      {((is(element, 'Task') && !isTask) || isScope) && <RepeatSection />}
      {is(element, 'EndEvent') && <OutcomeSection />}
      <AdvancedSection />
    </>
  );
}

type Props = SectionProps & { editor: Editor; element: Moddle };

export function Properties({ editor, element, ...sections }: Props) {
  const process = editor.processOf(element);
  const subject = useMemo(
    () => ({ editor, element, process, variables: variablesOf(editor, process) }),
    [editor.edits.value],
  );
  return (
    <aside class="properties" aria-label={t('title')}>
      <h2>{kindOf(element)}</h2>
      <SubjectContext.Provider value={subject}>
        <GeneralFields />
        <Sections {...sections} />
      </SubjectContext.Provider>
    </aside>
  );
}
