import type { RefObject } from 'preact';
import { useEffect, useImperativeHandle, useMemo, useRef } from 'preact/hooks';
import { useLoad } from '../../ui/hooks';
import { stringifyJson, type Variables } from '../../lib/api/json';
import { defineTexts } from '../../lib/i18n/texts';
import { Facts, Loaded, Notice } from '../../ui';
import { readDraft, saveDraft } from '../session/drafts';
import type { Step } from '../../lib/api/types';
import { blankOf } from './blanks';
import { Sheet, type EditorHandle, type FormHandle, type FormJsProps } from './editor';
import { rebased, type Edit } from './edits';
import { PlainFields } from './PlainFields';
import { allComponents, boundComponents, lockFields, variableOf } from './schema';
import { submission } from './submission';
import { t as formText } from './texts';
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
  /** They may change while it is open: the person's edits are then laid over the new ones. */
  variables: Variables;
  /** No request exists yet, so `variables` are only where it begins, and are all given. */
  isNew?: boolean;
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

/** A step's form, or plain fields where the model has none. */
export function StepForm(props: StepFormProps) {
  const { step, variables, isNew = false, handle, draft } = props;
  const mayWrite = (name: string) =>
    handle !== undefined &&
    name !== step.decision?.variable &&
    (step.writes?.includes(name) ?? true);
  const schema = lockFields(step.form ?? {}, mayWrite);
  const isEditable = boundComponents(step.form).some((each) => mayWrite(variableOf(each) ?? ''));
  const editor = useRef<EditorHandle>(null);
  const onChange = useRef(props.onChange);
  onChange.current = props.onChange;

  const kept = useRef<{ edits?: Edit; hasLost?: boolean }>();
  const loaded = stringifyJson([variables, schema]);
  const { sheet, drawn, given } = useMemo(() => {
    const own = (kept.current ??= { ...(draft ? (readDraft(draft) as object | null) : null) });
    const base = { ...blankOf(schema), ...variables };
    own.edits = rebased(own.edits, base, () => (own.hasLost = true));
    const created = new Sheet(base, own.edits, (edits) => {
      own.edits = edits;
      if (draft) saveDraft(draft, { edits });
      onChange.current?.(give());
    });
    const give = (isShown?: Parameters<typeof submission>[2]) =>
      submission(created, { step, schema, variables, isNew, mayWrite }, isShown);
    return { sheet: created, drawn: newSignal(), given: give };
  }, [loaded]);
  useEffect(() => {
    props.onChange?.(given());
    return drawn.give;
  }, [sheet]);

  const latest = useRef({ drawn, given });
  latest.current = { drawn, given };
  useImperativeHandle(handle ?? null, () => ({
    async submit() {
      // Fresh data may replace the form that is being waited for.
      for (let awaited; isEditable && awaited !== latest.current.drawn;) {
        awaited = latest.current.drawn;
        await awaited.given;
      }
      if (editor.current?.check() === false) return undefined;
      return latest.current.given(editor.current?.shown?.());
    },
  }));

  if (step.form) {
    const isPlain = allComponents(step.form).every(({ type }) => PLAIN_TYPES.test(type));
    if (!isEditable && isPlain) return <FormValues schema={step.form} values={variables} />;
    const drawing = { sheet, schema, isNew, handle: editor, onDrawn: drawn.give };
    return (
      <>
        {kept.current?.hasLost && <Notice tone="warning">{formText('lineLost')}</Notice>}
        <LazyFormJs key={loaded} {...drawing} />
      </>
    );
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
      {fields.length > 0 && <PlainFields sheet={sheet} handle={editor} fields={fields} />}
    </div>
  );
}
