import { X } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useId, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { useDebounced, useLoad } from './hooks';
import { common } from '../lib/i18n/common';
import { defineTexts } from '../lib/i18n/texts';
import { Button } from './Button';
import { placeBeside } from './popup';

const t = defineTexts({ showOthers: ['Show {count} more', '显示其余 {count} 项'] });

/** Of a long choice only the last are shown, so that the place to type stays in view. */
const CHIPS_KEPT = 10;

export interface PickerOption {
  id: string;
  name: string;
  detail?: string;
  icon?: ComponentChildren;
}

export interface PickerProps {
  /** For screen readers. Put the picker in a `<Field isGroup>` to show a label. */
  label: string;
  value: readonly string[];
  onValue: (ids: string[]) => void;
  isMultiple?: boolean;
  exclude?: readonly string[];
  placeholder: string;
  search: (text: string) => Promise<PickerOption[]>;
  nameOf?: (id: string) => string;
  /** A few words that mark a chosen one as wrong. */
  problemOf?: (id: string) => string | undefined;
}

/** Chooses from a list that is searched as one types. */
export function Picker(props: PickerProps) {
  const { value, onValue, isMultiple, exclude = [], nameOf, problemOf } = props;
  const [text, setText] = useState('');
  const [isOpen, setOpen] = useState(false);
  const [activeIndex, setActiveIndex] = useState(0);
  const [isUnfolded, setUnfolded] = useState(false);
  const isFolded =
    !isUnfolded && value.length > 2 * CHIPS_KEPT && !value.some((id) => problemOf?.(id));
  const foldedCount = isFolded ? value.length - CHIPS_KEPT : 0;
  const pickedNames = useRef(new Map<string, string>()).current;
  const box = useRef<HTMLDivElement>(null);
  const list = useRef<HTMLDivElement>(null);
  const listId = useId();

  const searched = useDebounced(text.trim(), 150);
  const found = useLoad(
    async () => (isOpen ? { searched, options: await props.search(searched) } : undefined),
    [searched, isOpen],
  );
  const isCurrent = found.data?.searched === text.trim();
  const options = (found.data?.options ?? []).filter(
    ({ id }) => !value.includes(id) && !exclude.includes(id),
  );
  const shownName = (id: string) => nameOf?.(id) ?? pickedNames.get(id) ?? id;

  useLayoutEffect(() => {
    if (!list.current || !box.current) return;
    list.current.children[activeIndex]?.scrollIntoView({ block: 'nearest' });
    return placeBeside(list.current, box.current);
  });

  function pick({ id, name }: PickerOption) {
    pickedNames.set(id, name);
    onValue(isMultiple ? [...value, id] : [id]);
    setText('');
    setOpen(false);
  }

  function handleKey(event: KeyboardEvent) {
    if (event.isComposing) return;
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    const active = options[activeIndex];
    if (step) {
      setActiveIndex(isOpen ? Math.max(0, Math.min(options.length - 1, activeIndex + step)) : 0);
      setOpen(true);
    } else if (event.key === 'Enter' && isOpen) {
      if (active && isCurrent) pick(active);
    } else if (event.key === 'Escape' && isOpen) {
      setOpen(false);
    } else if (event.key === 'Backspace' && text === '' && value.length > 0) {
      onValue(value.slice(0, -1));
    } else {
      return;
    }
    event.preventDefault();
  }

  return (
    <div ref={box} class="input picker">
      {foldedCount > 0 && (
        <Button kind="quiet" isSmall onClick={() => setUnfolded(true)}>
          {t('showOthers', { count: foldedCount })}
        </Button>
      )}
      {value.slice(foldedCount).map((id) => (
        <span key={id} class={problemOf?.(id) ? 'chip is-wrong' : 'chip'}>
          {shownName(id)}
          {problemOf?.(id) && <small>{problemOf(id)}</small>}
          <button
            type="button"
            aria-label={common('removeItem', { name: shownName(id) })}
            onClick={() => onValue(value.filter((other) => other !== id))}
          >
            <X />
          </button>
        </span>
      ))}
      <input
        role="combobox"
        aria-label={props.label}
        aria-expanded={isOpen}
        aria-controls={listId}
        aria-activedescendant={isOpen ? `${listId}-${activeIndex}` : undefined}
        autocomplete="off"
        placeholder={value.length === 0 ? props.placeholder : ''}
        value={text}
        onInput={(event) => {
          setText(event.currentTarget.value);
          setActiveIndex(0);
          setOpen(true);
        }}
        onClick={() => setOpen(true)}
        onBlur={() => setOpen(false)}
        onKeyDown={handleKey}
      />
      {isOpen && (
        <div
          ref={list}
          id={listId}
          class="popup"
          role="listbox"
          aria-busy={!isCurrent && !found.error}
          onMouseDown={(event) => event.preventDefault()}
        >
          {options.map((option, index) => (
            <div
              key={option.id}
              id={`${listId}-${index}`}
              class="popup-item"
              role="option"
              aria-selected={index === activeIndex}
              onClick={() => pick(option)}
            >
              {option.icon}
              <span class="grow">{option.name}</span>
              <small class="muted">{option.detail}</small>
            </div>
          ))}
          {options.length === 0 && (
            <div class="popup-item muted">
              {found.error?.message ?? common(isCurrent ? 'noMatch' : 'loading')}
            </div>
          )}
        </div>
      )}
    </div>
  );
}
