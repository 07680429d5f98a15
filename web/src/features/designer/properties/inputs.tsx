/** Inputs that hand their text over once the typing pauses, so that a word is one step to undo. */
import { useEffect, useId, useRef, useState } from 'preact/hooks';
import { defineTexts } from '../../../lib/i18n/texts';

const t = defineTexts({
  range: ['Enter a whole number from {min} to {max}.', '请输入 {min} 到 {max} 之间的整数。'],
});

const PAUSE_MS = 300;

export interface LazyInputProps {
  value: string;
  onValue: (value: string) => void;
  /** Returns what is wrong with a text, which is then not handed over. */
  check?: (value: string) => string | undefined;
  suggestions?: readonly { value: string; label?: string }[];
  kind?: 'lines' | 'formula' | 'number' | 'datetime-local' | 'time';
  placeholder?: string;
  /** For a name, whose half-typed forms could mean something else. */
  waitsForBlur?: boolean;
  /** For one that lies in no Field. */
  label?: string;
}

function useTyping({ value, onValue, check, waitsForBlur }: LazyInputProps) {
  const [typed, setTyped] = useState<string>();
  const pending = useRef<{ timer?: number; handOver: () => void }>();
  const latest = useRef(onValue);
  latest.current = onValue;
  function flush() {
    const { timer, handOver } = pending.current ?? {};
    pending.current = undefined;
    clearTimeout(timer);
    handOver?.();
  }
  useEffect(() => flush, []);
  const problem = typed === undefined || typed.trim() === value ? undefined : check?.(typed.trim());
  return {
    problem,
    value: typed ?? value,
    onInput({ currentTarget: { value: text } }: { currentTarget: { value: string } }) {
      setTyped(text);
      clearTimeout(pending.current?.timer);
      const isUsable = !check?.(text.trim());
      const handOver = () => latest.current(text.trim());
      pending.current = isUsable
        ? { timer: waitsForBlur ? undefined : window.setTimeout(flush, PAUSE_MS), handOver }
        : undefined;
    },
    onChange: flush,
    onBlur() {
      flush();
      if (!problem) setTyped(undefined);
    },
  };
}

export function LazyInput(props: LazyInputProps) {
  const { kind, suggestions, placeholder, label } = props;
  const { problem, ...typing } = useTyping(props);
  const listId = useId();
  const shared = { ...typing, placeholder, 'aria-label': label, 'aria-invalid': !!problem };
  if (kind === 'lines') return <textarea class="input" rows={2} {...shared} />;
  if (kind === 'formula')
    return <textarea class="input formula" rows={2} spellcheck={false} {...shared} />;
  return (
    <span class="lazy-input">
      <input
        class="input"
        type={kind}
        list={suggestions && listId}
        autocomplete="off"
        {...shared}
      />
      {suggestions && (
        <datalist id={listId}>
          {suggestions.map((each) => (
            <option key={each.value} value={each.value} label={each.label} />
          ))}
        </datalist>
      )}
      {problem && (
        <small class="field-error" role="alert">
          {problem}
        </small>
      )}
    </span>
  );
}

export const wholeNumber =
  (max: number, { isRequired = false, min = 1 } = {}) =>
  (text: string) => {
    const fits = /^\d+$/.test(text) && Number(text) >= min && Number(text) <= max;
    return fits || (!text && !isRequired) ? undefined : t('range', { min, max });
  };
