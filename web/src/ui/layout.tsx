import { ArrowLeft } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useEffect } from 'preact/hooks';
import { common } from '../lib/i18n/common';
import { formatRelativeTime, formatTime } from '../lib/i18n/format';
import { goBack } from '../lib/router/router';
import { IconButton } from './Button';
import type { Option } from './fields';

export type Tone = 'neutral' | 'info' | 'success' | 'warning' | 'danger';

export function useTitle(title: string) {
  useEffect(() => {
    document.title = `${title} · Backflow`;
  }, [title]);
}

interface PageHeaderProps {
  title: string;
  badge?: ComponentChildren;
  subtitle?: ComponentChildren;
  /** Shows a back arrow, which leads here if there is no page before. */
  backTo?: string;
  /** The page's buttons. */
  children?: ComponentChildren;
}

export function PageHeader({ title, badge, subtitle, backTo, children }: PageHeaderProps) {
  useTitle(title);
  return (
    <header class="page-header">
      {backTo && (
        <IconButton icon={ArrowLeft} label={common('back')} onClick={() => goBack(backTo)} />
      )}
      <div class="page-header-text">
        <div class="row">
          <h1>{title}</h1>
          {badge}
        </div>
        {subtitle && <div class="muted">{subtitle}</div>}
      </div>
      {children && <div class="row no-print">{children}</div>}
    </header>
  );
}

interface CardProps {
  title?: string;
  actions?: ComponentChildren;
  /** No padding, for a table or a list. */
  isFlush?: boolean;
  children: ComponentChildren;
}

export function Card({ title, actions, isFlush, children }: CardProps) {
  return (
    <section class={isFlush ? 'card card-flush' : 'card'} aria-label={title}>
      {title && (
        <header>
          <h2>{title}</h2>
          {actions && <div class="row no-print">{actions}</div>}
        </header>
      )}
      {children}
    </section>
  );
}

export function Badge({
  tone = 'neutral',
  children,
}: {
  tone?: Tone;
  children: ComponentChildren;
}) {
  return <span class={`badge tone-${tone}`}>{children}</span>;
}

/** Names and their values. Those with no value are left out. */
export function Facts({ facts }: { facts: readonly (readonly [string, ComponentChildren])[] }) {
  const given = facts.filter(([, value]) => value != null && value !== '' && value !== false);
  return (
    <dl class="facts">
      {given.map(([name, value], index) => (
        <div key={index}>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

export function Time({ at, isRelative }: { at: string; isRelative?: boolean }) {
  return (
    <time dateTime={at} title={isRelative ? formatTime(at) : undefined}>
      {isRelative ? <span class="no-print">{formatRelativeTime(at)}</span> : formatTime(at)}
    </time>
  );
}

interface TabsProps<Value extends string> {
  tabs: readonly Option<Value>[];
  value: Value;
  onValue: (value: Value) => void;
}

export function Tabs<Value extends string>({ tabs, value, onValue }: TabsProps<Value>) {
  function move(event: KeyboardEvent & { currentTarget: HTMLElement }) {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!step) return;
    const index = (tabs.findIndex((tab) => tab.value === value) + step + tabs.length) % tabs.length;
    const button = event.currentTarget.querySelectorAll('button')[index];
    button?.focus();
    button?.click();
  }
  return (
    <div class="tabs no-print" role="tablist" onKeyDown={move}>
      {tabs.map((tab) => (
        <button
          key={tab.value}
          type="button"
          role="tab"
          aria-selected={tab.value === value}
          tabIndex={tab.value === value ? 0 : -1}
          onClick={() => onValue(tab.value)}
        >
          {tab.label}
        </button>
      ))}
    </div>
  );
}
