import { ApiError } from '../../../lib/api/error';
import { parseJson } from '../../../lib/api/json';
import { Field, TextArea } from '../../../ui';
import { shared } from './texts';

export function VariablesField(props: { value: string; onValue: (text: string) => void }) {
  return (
    <Field
      label={shared('variables')}
      hint={shared('variablesHint', { example: '{"amount": 199.10}' })}
    >
      <TextArea {...props} spellcheck={false} />
    </Field>
  );
}

/** What was typed into a VariablesField. */
export function readVariables(text: string): unknown {
  try {
    return text.trim() === '' ? undefined : parseJson(text);
  } catch (thrown) {
    throw ApiError.of(shared('notAnObject'), ApiError.from(thrown).message);
  }
}
