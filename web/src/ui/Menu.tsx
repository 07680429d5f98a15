import { Ellipsis, type LucideIcon } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { common } from '../lib/i18n/common';
import { placeBeside } from './popup';

export interface MenuItem {
  label: string;
  icon?: LucideIcon;
  isDanger?: boolean;
  className?: string;
  onSelect: () => void;
}

interface MenuProps {
  /** A function is called only while the menu is open. */
  items: readonly MenuItem[] | (() => readonly MenuItem[]);
  /** What the button shows, in place of "More". */
  children?: ComponentChildren;
  buttonClass?: string;
  /** For a button that shows only an icon. */
  label?: string;
}

export function Menu({ items, children, label, buttonClass = 'button button-plain' }: MenuProps) {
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

  if (typeof items !== 'function' && items.length === 0) return null;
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
        aria-label={label}
        title={label}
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
          {(typeof items === 'function' ? items() : items).map(
            ({ label, icon: Icon, isDanger, className = '', onSelect }) => (
              <button
                key={label}
                type="button"
                role="menuitem"
                class={`popup-item ${isDanger ? 'is-danger' : ''} ${className}`}
                onClick={() => {
                  close();
                  onSelect();
                }}
              >
                {Icon && <Icon />}
                {label}
              </button>
            ),
          )}
        </div>
      )}
    </div>
  );
}
