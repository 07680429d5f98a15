import type { RefObject } from 'preact';
import { useImperativeHandle, useRef, useState } from 'preact/hooks';
import { useLoad } from '../api/hooks';
import { stringifyJson, type Variables } from '../api/json';
import { defineTexts } from '../i18n/texts';
import { Facts, Loaded } from '../ui';
import { readDraft, saveDraft } from '../workflow/drafts';
import type { Step } from '../workflow/types';
import type { EditorHandle, EditorProps, FormHandle, FormJsProps } from './editor';
import { PlainFields } from './PlainFields';
import { allComponents, boundComponents, isEmpty, lockFields, variableOf } from './schema';
import { FormValues, Value } from './Value';

const t = defineTexts({
  nothingToShow: ['This request has no details.', '此申请没有表单内容。'],
  nothingToFill: ['There is nothing to fill in.', '无需填写内容。'],
});

/** A form with only these can be read as a list of values, without loading form-js. */
const PLAIN_TYPES =
  /^(textfield|textarea|number|datetime|checkbox|checklist|radio|select|taglist|group|dynamiclist|separator|spacer|button)$/;

interface StepFormProps {
  step: Step;
  variables: Variables;
  /** Makes it editable, as far as the step allows. It gives only the variables that differ. */
  handle?: RefObject<FormHandle>;
  /** The name under which what is typed is kept until it has been sent. */
  draft?: string;
  onChange?: (changed: Variables) => void;
}

function LazyFormJs(props: FormJsProps) {
  const module = useLoad(() => import('./FormJs'), []);
  return <Loaded from={module}>{({ FormJs }) => <FormJs {...props} />}</Loaded>;
}

function newSignal() {
  let give: () => void = () => undefined;
  const given = new Promise<void>((resolve) => (give = resolve));
  return { give, given };
}

function differences(values: Variables, saved: Variables): Variables {
  const differs = ([name, value]: [string, Variables[string]]) =>
    !(isEmpty(value) && isEmpty(saved[name])) &&
    stringifyJson(value) !== stringifyJson(saved[name]);
  return Object.fromEntries(Object.entries(values).filter(differs));
}

/** A step's form, or plain fields where the model has none. */
export function StepForm({ step, variables, handle, draft, onChange }: StepFormProps) {
  const [opened] = useState(variables);
  const mayWrite = (name: string) =>
    handle !== undefined &&
    name !== step.decision?.variable &&
    (step.writes?.includes(name) ?? true);
  const changesIn = (values: Variables) =>
    differences(
      Object.fromEntries(Object.entries(values).filter(([name]) => mayWrite(name))),
      opened,
    );

  const isEditable = boundComponents(step.form).some((each) => mayWrite(variableOf(each) ?? ''));
  const editorHandle = useRef<EditorHandle>(null);
  const [drawn] = useState(newSignal);
  useImperativeHandle(handle ?? null, () => ({
    async submit() {
      if (isEditable) await drawn.given;
      const values = editorHandle.current ? editorHandle.current.submit() : {};
      return values && changesIn(values);
    },
  }));
  const editor: EditorProps = {
    values: { ...variables, ...(draft ? (readDraft(draft) as Variables | null) : null) },
    handle: editorHandle,
    onChange(values) {
      if (draft) saveDraft(draft, changesIn(values));
      onChange?.(changesIn(values));
    },
  };

  if (step.form) {
    const isPlain = allComponents(step.form).every(({ type }) => PLAIN_TYPES.test(type));
    if (!isEditable && isPlain) return <FormValues schema={step.form} values={variables} />;
    const key = isEditable ? 'editable' : stringifyJson(variables);
    const schema = lockFields(step.form, mayWrite);
    return <LazyFormJs key={key} {...editor} schema={schema} onDrawn={drawn.give} />;
  }

  const fields = step.fields.filter(({ name }) => mayWrite(name));
  const facts = Object.entries(variables)
    .filter(([name]) => !fields.some((field) => field.name === name))
    .map(([name, value]) => [name, <Value value={value} />] as const);
  if (fields.length + facts.length === 0)
    return <p class="muted">{t(handle ? 'nothingToFill' : 'nothingToShow')}</p>;
  return (
    <div class="stack">
      {facts.length > 0 && <Facts facts={facts} />}
      {fields.length > 0 && <PlainFields {...editor} fields={fields} />}
    </div>
  );
}
