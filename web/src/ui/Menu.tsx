import { Ellipsis, type LucideIcon } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { common } from '../lib/i18n/common';
import { placeBeside } from './popup';

export interface MenuItem {
  label: string;
  icon?: LucideIcon;
  isDanger?: boolean;
  onSelect: () => void;
}

interface MenuProps {
  items: readonly MenuItem[];
  /** What the button shows, in place of "More". */
  children?: ComponentChildren;
  buttonClass?: string;
}

export function Menu({ items, children, buttonClass = 'button button-plain' }: MenuProps) {
  const [isOpen, setOpen] = useState(false);
  const button = useRef<HTMLButtonElement>(null);
  const list = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (!button.current || !list.current) return;
    const stopPlacing = placeBeside(list.current, button.current);
    list.current.querySelector('button')?.focus();
    return stopPlacing;
  }, [isOpen]);

  function close() {
    button.current?.focus();
    setOpen(false);
  }

  function handleKey(event: KeyboardEvent) {
    const buttons = [...(list.current?.querySelectorAll('button') ?? [])];
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (!step && event.key !== 'Escape') return;
    event.preventDefault();
    const index = buttons.findIndex((each) => each === document.activeElement);
    if (step) buttons.at((index + step) % buttons.length)?.focus();
    else close();
  }

  if (items.length === 0) return null;
  return (
    <div
      class="menu"
      // Safari gives no focus to a clicked button, which would close the menu before the click.
      onMouseDown={(event) => event.preventDefault()}
      onFocusOut={({ currentTarget, relatedTarget }) => {
        if (!currentTarget.contains(relatedTarget as Node | null)) setOpen(false);
      }}
    >
      <button
        ref={button}
        type="button"
        class={buttonClass}
        aria-haspopup="menu"
        aria-expanded={isOpen}
        onClick={() => setOpen(!isOpen)}
      >
        {children ?? (
          <>
            <Ellipsis />
            {common('more')}
          </>
        )}
      </button>
      {isOpen && (
        <div ref={list} class="popup" role="menu" onKeyDown={handleKey}>
          {items.map(({ label, icon: Icon, isDanger, onSelect }) => (
            <button
              key={label}
              type="button"
              role="menuitem"
              class={isDanger ? 'popup-item is-danger' : 'popup-item'}
              onClick={() => {
                close();
                onSelect();
              }}
            >
              {Icon && <Icon />}
              {label}
            </button>
          ))}
        </div>
      )}
    </div>
  );
}
