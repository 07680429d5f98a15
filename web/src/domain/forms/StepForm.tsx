import type { RefObject } from 'preact';
import { useEffect, useImperativeHandle, useMemo, useRef, useState } from 'preact/hooks';
import { api } from '../../lib/api/client';
import { stringifyJson, type Variables } from '../../lib/api/json';
import type { ComputedForm, Step } from '../../lib/api/types';
import { useStore } from '../../lib/store';
import { ErrorNotice, Facts, Notice } from '../../ui';
import { readDraft, saveDraft } from '../session/drafts';
import { Balances } from './Balances';
import type { EditorHandle, FormHandle } from './editor';
import type { Edit } from './edits';
import { Filling, type Opening } from './filling';
import { FormView } from './FormView';
import { PlainFields } from './PlainFields';
import { boundComponents, variableOf } from './schema';
import { t } from './texts';
import { Value } from './Value';

interface StepFormProps {
  step: Step;
  /** They may change while it is open: the person's edits are then laid over the new ones. */
  variables: Variables;
  /** What the form's rules say of `variables`. */
  states?: Opening['states'];
  /** No request exists yet, so `variables` are only where it begins, and are all given. */
  isNew?: boolean;
  /** Makes it editable, as far as the step allows. It gives only the variables that differ. */
  handle?: RefObject<FormHandle>;
  /** The route that computes it. Without one it is a designer's form, tried as `applicant`. */
  computeAt?: string;
  applicant?: string;
  /** The name under which what is typed is kept until it has been sent. */
  draft?: string;
  onChange?: (changed: Variables) => void;
}

function openingOf(props: StepFormProps): Opening {
  const { step, variables, states, isNew = false, handle, computeAt, applicant } = props;
  const compute = (changed: Variables, all: Variables) =>
    computeAt
      ? api.ask<ComputedForm>(computeAt, { variables: changed })
      : api.ask<ComputedForm>('/forms/compute', { form: step.form, variables: all, applicant });
  const isEditable = handle !== undefined;
  const isComputed = isEditable && step.form != null;
  return { step, variables, states, isNew, isEditable, compute: isComputed ? compute : undefined };
}

function useFilling(props: StepFormProps): Filling {
  const latest = useRef(props);
  latest.current = props;
  const [filling] = useState(() => {
    const kept = props.draft ? (readDraft(props.draft) as { edits?: Edit } | null) : null;
    const created = new Filling(openingOf(props), kept?.edits, () => {
      const { draft, onChange } = latest.current;
      if (draft) saveDraft(draft, { edits: created.sheet.edit });
      onChange?.(created.changed());
    });
    return created;
  });
  filling.opening = openingOf(props);
  const { variables, step, handle, applicant, computeAt } = props;
  const loaded = stringifyJson([variables, step.form, handle !== undefined, applicant, computeAt]);
  useMemo(() => filling.load(), [loaded]);
  useEffect(() => {
    props.onChange?.(filling.changed());
    void filling.compute();
    return filling.close;
  }, [loaded]);
  useStore(filling.version);
  return filling;
}

/** All of the record that the reader may see, and plain fields for the variables beyond it. */
export function StepForm(props: StepFormProps) {
  const { step, variables, handle } = props;
  const filling = useFilling(props);
  const plain = useRef<EditorHandle>(null);
  const box = useRef<HTMLDivElement>(null);

  useImperativeHandle(handle ?? null, () => ({
    async submit() {
      const arePlainRight = plain.current?.check() !== false;
      if ((await filling.check()) && arePlainRight) return filling.changed();
      setTimeout(() => {
        const wrong = box.current?.querySelector('.is-wrong, [role="alert"]');
        wrong?.scrollIntoView({ block: 'center' });
        wrong?.querySelector<HTMLElement>('input:not([hidden]), select, textarea, button')?.focus();
      });
      return undefined;
    },
  }));

  const fields = step.fields.filter(
    ({ name }) =>
      handle && name !== step.decision?.variable && (step.writes?.includes(name) ?? true),
  );
  const drawn = [...boundComponents(step.form).map(variableOf), ...fields.map(({ name }) => name)];
  const facts = Object.entries(step.form && step.fields.length === 0 ? {} : variables)
    .filter(([name]) => !drawn.includes(name))
    .map(([name, value]) => [name, <Value value={value} />] as const);
  if (!step.form && fields.length + facts.length === 0)
    return <p class="muted">{t(handle ? 'nothingToFill' : 'nothingToShow')}</p>;
  // The page itself says who has closed or taken the task.
  const isTaskGone = [403, 404, 409].includes(filling.failure?.status ?? 0);
  return (
    <div ref={box} class="stack">
      {filling.sheet.hasLostLine && <Notice tone="warning">{t('lineLost')}</Notice>}
      {step.form && <FormView root={filling.root()} />}
      {facts.length > 0 && <Facts facts={facts} />}
      {fields.length > 0 && <PlainFields sheet={filling.sheet} handle={plain} fields={fields} />}
      {handle && filling.answer.draws && <Balances draws={filling.answer.draws} />}
      <ErrorNotice
        error={isTaskGone ? undefined : filling.failure}
        onRetry={() => void filling.compute()}
      />
    </div>
  );
}
