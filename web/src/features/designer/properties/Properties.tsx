import { useMemo } from 'preact/hooks';
import { childOf, childrenOf, is, type Moddle } from '../../../domain/diagram/bpmn';
import { liesInHandler } from '../../../domain/diagram/undoing';
import { stepKindOf } from '../../../domain/steps/kinds';
import { defineTexts } from '../../../lib/i18n/texts';
import { Button } from '../../../ui';
import type { Prospect } from '../api';
import { kindInList, kindOf } from '../../../modeling/kinds';
import type { Editor } from '../../../modeling/editor';
import { isRequestStart } from '../../../modeling/forms';
import { eventDefinitionOf } from '../../../modeling/triggers';
import { variablesOf } from '../../../modeling/variables';
import { ApproverSection } from './ApproverSection';
import { SubjectContext, useSubject } from './context';
import { DrawsSection } from './DrawsSection';
import { MessageSection, OutcomeSection, TriggerSection } from './EventSection';
import { FormSection } from './FormSection';
import { AdvancedSection, GeneralFields, StartersSection } from './GeneralSections';
import { CatalogueSection } from './CatalogueSection';
import { NamingSection } from './NamingSection';
import { ParametersSection } from './ParametersSection';
import {
  ActionsSection,
  CopySection,
  SpecialCasesSection,
  TimeLimitSection,
} from './PolicySections';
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
import { UndoneSteps, UndoSection } from './UndoSections';
import { CallSection, ServiceSection } from './WorkSections';
import { AfterApprovalSection } from './AfterApprovalSection';

const t = defineTexts({ title: ['Properties', '属性'], done: ['Done', '完成'] });

interface SectionProps {
  prospects?: Prospect[];
  /** It stands beside the step list. */
  isListed: boolean;
  onEditForm: () => void;
}

function Sections({ prospects, isListed, onEditForm }: SectionProps) {
  const { element, process, get } = useSubject();
  const definition = eventDefinitionOf(element);
  const isTask = is(element, 'UserTask');
  const isCopy = stepKindOf(element) === 'copy';
  const fillsIn = stepKindOf(element) === 'fill';
  const isStep = isTask || isRequestStart(element);
  const isOnPath = !liesInHandler(element);
  const isScope = is(element, 'SubProcess', 'CallActivity') && !element.get('triggeredByEvent');
  const throwsMessage = is(element, 'ThrowEvent') && is(definition, 'MessageEventDefinition');
  const splits = is(element, 'FlowNode') && childrenOf(element, 'outgoing').length > 1;
  const canFork = is(element, 'ParallelGateway', 'InclusiveGateway', 'Task');
  const hasCondition =
    takesConditions(childOf(element, 'sourceRef')) || !!element.get('conditionExpression');
  return (
    <>
      {(element === process || isRequestStart(element)) && <StartersSection />}
      {element === process && <CatalogueSection />}
      {element === process && <NamingSection />}
      {element === process && <DrawsSection />}
      {element === process && <ReadersSection />}
      {element === process && <RejectDefaultsSection />}
      {element === process && <AfterApprovalSection />}
      {is(element, 'SequenceFlow') && hasCondition && <ConditionSection isListed={isListed} />}
      {isTask && <ApproverSection />}
      {isTask && isOnPath && !fillsIn && <RejectSection prospects={prospects} />}
      {isStep && <FormSection onEditForm={onEditForm} />}
      {fillsIn && isOnPath && <RejectSection prospects={prospects} />}
      {isStep && isOnPath && <ReturningSection />}
      {isTask && <SpecialCasesSection />}
      {isTask && <TimeLimitSection />}
      {isStep && <ActionsSection />}
      {is(element, 'ManualTask') && <CopySection />}
      <TriggerSection />
      {is(element, 'SendTask', 'ReceiveTask') && <MessageSection holder={element} />}
      {(is(element, 'ServiceTask', 'SendTask', 'ScriptTask', 'BusinessRuleTask') ||
        throwsMessage) && <ServiceSection />}
      {is(element, 'CallActivity') && <CallSection />}
      <UndoSection />
      {isScope && isOnPath && <ScopeSection />}
      {canFork && (splits || get('bf:rejectScope')) && <ForkSection />}
      {splits && takesConditions(element) && <RoutesSection />}
      {((is(element, 'Task') && !isCopy) || isScope) && <RepeatSection />}
      <ParametersSection />
      {is(element, 'EndEvent') && <OutcomeSection />}
      <AdvancedSection />
    </>
  );
}

type Props = SectionProps & { editor: Editor; element: Moddle; onClose: () => void };

export function Properties({ editor, element, onClose, ...sections }: Props) {
  const process = editor.processOf(element);
  const subject = useMemo(
    () => ({ editor, element, process, variables: variablesOf(editor, process) }),
    [editor.edits.value],
  );
  return (
    <aside class="properties" aria-label={t('title')}>
      <div class="panel-close">
        <Button isSmall onClick={onClose}>
          {t('done')}
        </Button>
      </div>
      <h2>{sections.isListed ? kindInList(element) : kindOf(element)}</h2>
      <SubjectContext.Provider value={subject}>
        <GeneralFields />
        <UndoneSteps />
        <Sections {...sections} />
      </SubjectContext.Provider>
    </aside>
  );
}
