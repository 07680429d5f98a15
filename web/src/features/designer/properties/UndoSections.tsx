import { Settings2 } from 'lucide-preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { childOf, childrenOf, is, type Moddle } from '../../../domain/diagram/bpmn';
import {
  isHandler,
  liesInHandler,
  stepsUndoneBy,
  undoingOf,
} from '../../../domain/diagram/undoing';
import { stepKindOf } from '../../../domain/steps/kinds';
import { defineTexts } from '../../../lib/i18n/texts';
import { read } from '../../../modeling/attributes';
import { labelOf } from '../../../modeling/kinds';
import { Button, Field, Select } from '../../../ui';
import { likeliestUndoer, setUndoer, unseenHandlers, type Undoer } from '../editor/handlers';
import { SubjectContext, useSubject } from './context';
import { LazyInput } from './inputs';
import { Section } from './Section';
import { Labelled } from './settings';
import { EndpointSetting, TopicSetting } from './WorkSections';

const t = defineTexts({
  title: ['Undoing', '撤销'],
  undoer: ['To undo this step', '撤销此节点的方式'],
  undoerHint: [
    'For when it is done, and the request is then sent back, recalled, refused or cancelled.',
    '此节点已完成，而申请随后被驳回、撤回、拒绝或取消时执行。',
  ],
  nothing: ['Do nothing', '无需处理'],
  worker: ['Ask an external worker', '交给外部工作程序'],
  endpoint: ['Call an endpoint', '调用已登记的接口'],
  person: ['Ask a person', '交给人工处理'],
  other: ['Run “{name}”', '执行“{name}”'],
  name: ['What that does', '撤销操作的名称'],
  nameHint: [
    'Whoever rejects reads this first, such as “Release the room”.',
    '驳回人会事先看到它，例如“释放会议室”。',
  ],
  more: ['More settings', '更多设置'],
  who: ['Choose who does it', '选择处理人'],
  undoes: ['This undoes', '它撤销的节点'],
  all: ['All finished steps beside it', '同一范围内所有已完成的节点'],
});

type Choice = Undoer | 'nothing' | 'other';

function choiceFor(handler: Moddle | undefined, whenUnset: Undoer): Choice {
  if (!handler) return 'nothing';
  if (is(handler, 'UserTask')) return 'person';
  if (!is(handler, 'ServiceTask')) return 'other';
  if (read(handler, 'bf:endpoint')) return 'endpoint';
  if (read(handler, 'bf:topic') || read(handler, 'flowable:topic')) return 'worker';
  return whenUnset === 'endpoint' ? 'endpoint' : 'worker';
}

function HandlerFields({ choice }: { choice: Choice }) {
  const { editor, element, get, set } = useSubject();
  const end = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (unseenHandlers.delete(element)) end.current?.scrollIntoView({ block: 'nearest' });
  }, []);
  return (
    <>
      <Field label={t('name')} hint={t('nameHint')}>
        <LazyInput value={get('name')} onValue={(name) => set({ name })} />
      </Field>
      {choice === 'worker' && <TopicSetting />}
      {choice === 'endpoint' && <EndpointSetting />}
      <div ref={end}>
        <Button isSmall icon={Settings2} onClick={() => editor.select(element.id)}>
          {t(choice === 'person' ? 'who' : 'more')}
        </Button>
      </div>
    </>
  );
}

function UndoerSection() {
  const subject = useSubject();
  const { editor, element } = subject;
  const [chosen, setChosen] = useState(likeliestUndoer(element));
  const handler = undoingOf(element)?.handler;
  const choice = choiceFor(handler, chosen);
  const choices: Choice[] = ['nothing', 'worker', 'endpoint', 'person'];
  function choose(next: Choice) {
    if (next === 'other') return;
    if (next !== 'nothing') setChosen(next);
    setUndoer(editor, element, next === 'nothing' ? undefined : next);
  }
  return (
    <Section
      title={t('title')}
      isOpen={!!handler || is(element, 'ServiceTask')}
      hasSettings={!!handler}
    >
      <Field label={t('undoer')} hint={t('undoerHint')}>
        <Select
          options={(choice === 'other' ? [...choices, choice] : choices).map((value) => ({
            value,
            label: t(value, { name: handler ? labelOf(handler) : '' }),
          }))}
          value={choice}
          onValue={choose}
        />
      </Field>
      {handler && (
        <SubjectContext.Provider value={{ ...subject, element: handler }}>
          <HandlerFields key={handler} choice={choice} />
        </SubjectContext.Provider>
      )}
    </Section>
  );
}

/** The way back from a handler, which has no card of its own in the step list. */
export function UndoneSteps() {
  const { editor, element } = useSubject();
  const steps = isHandler(element) ? stepsUndoneBy(element) : [];
  if (steps.length === 0) return null;
  return (
    <div class="property-fields">
      <Field label={t('undoes')} isGroup>
        <div class="row">
          {steps.map((step) => (
            <Button key={step} isSmall onClick={() => editor.select(step.id)}>
              {labelOf(step)}
            </Button>
          ))}
        </div>
      </Field>
    </div>
  );
}

export function UndoSection() {
  const { element } = useSubject();
  if (!is(element, 'Activity') || element.get('triggeredByEvent') || liesInHandler(element))
    return null;
  const hasNoEffect =
    ['copy', 'wait'].includes(stepKindOf(element)) || read(element, 'bf:decision');
  return hasNoEffect && !is(element, 'UserTask') && !undoingOf(element) ? null : <UndoerSection />;
}

/** For an event that undoes steps. */
export function CompensationSection({ definition }: { definition: Moddle }) {
  const { editor, element } = useSubject();
  const scope = element.$parent;
  const scopes = scope?.get('triggeredByEvent') ? [scope, scope.$parent] : [scope];
  const named = childOf(definition, 'activityRef');
  const steps = scopes
    .flatMap((each) => childrenOf(each, 'flowElements'))
    .filter((each) => !isHandler(each) && !each.get('triggeredByEvent'))
    .filter((each) => is(each, 'SubProcess') || undoingOf(each));
  const choices = [...new Set(named ? [...steps, named] : steps)];
  return (
    <Section title={t('title')} isOpen>
      <Labelled name="activityRef">
        <Select
          options={[
            { value: '', label: t('all') },
            ...choices.map((step) => ({ value: step.id, label: labelOf(step) })),
          ]}
          value={named?.id ?? ''}
          onValue={(id) =>
            editor.set(definition, { activityRef: choices.find((step) => step.id === id) })
          }
        />
      </Labelled>
    </Section>
  );
}
