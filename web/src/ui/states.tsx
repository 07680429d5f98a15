/** What a page shows while it waits, when it has nothing, and when something fails. */
import {
  CircleAlert,
  CircleCheck,
  Inbox,
  Info,
  SearchX,
  TriangleAlert,
  type LucideIcon,
} from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import type { ApiError } from '../lib/api/error';
import type { Loading, Paged } from './hooks';
import { common } from '../lib/i18n/common';
import { useNames } from '../lib/api/names';
import { Button } from './Button';
import type { Tone } from './layout';

export function Spinner() {
  return (
    <div class="loading" role="progressbar" aria-label={common('loading')}>
      <span class="spinner" />
    </div>
  );
}

interface EmptyProps {
  icon?: LucideIcon;
  title: string;
  hint?: string;
  children?: ComponentChildren;
}

export function Empty({ icon: Icon = Inbox, title, hint, children }: EmptyProps) {
  return (
    <div class="empty">
      <span class="empty-icon">
        <Icon />
      </span>
      <strong>{title}</strong>
      {hint && <p class="muted">{hint}</p>}
      {children}
    </div>
  );
}

const NOTICE_ICONS: Record<Tone, LucideIcon> = {
  neutral: Info,
  info: Info,
  success: CircleCheck,
  warning: TriangleAlert,
  danger: CircleAlert,
};

interface NoticeProps {
  tone?: Tone;
  icon?: LucideIcon;
  title?: string;
  action?: ComponentChildren;
  children?: ComponentChildren;
}

export function Notice({ tone = 'info', icon, title, action, children }: NoticeProps) {
  const Icon = icon ?? NOTICE_ICONS[tone];
  return (
    <div class={`notice tone-${tone}`} role={tone === 'danger' ? 'alert' : 'note'}>
      <Icon />
      <div class="grow">
        {title && <strong>{title}</strong>}
        {children && <div>{children}</div>}
      </div>
      {action}
    </div>
  );
}

export function ErrorNotice({ error, onRetry }: { error?: ApiError; onRetry?: () => void }) {
  const { messageOf, hintOf } = useNames();
  if (!error) return null;
  const canRetry = onRetry && (error.status === 0 || error.status >= 429);
  const retry = canRetry && (
    <Button isSmall onClick={onRetry}>
      {common('retry')}
    </Button>
  );
  return (
    <Notice tone="danger" title={messageOf(error)} action={retry}>
      {hintOf(error)}
    </Notice>
  );
}

interface LoadedProps<Data> {
  from: Loading<Data>;
  children: (data: Data) => ComponentChildren;
}

/** What was loaded stays in view when a reload fails, so nothing typed into it is lost. */
export function Loaded<Data>({ from: { data, error, reload }, children }: LoadedProps<Data>) {
  return (
    <>
      <ErrorNotice error={error} onRetry={reload} />
      {data === undefined ? !error && <Spinner /> : children(data)}
    </>
  );
}

export interface PagedListProps<Item> {
  from: Paged<Item>;
  empty: ComponentChildren;
  /** An empty list then says that nothing matches. */
  isFiltered?: boolean;
  children: (items: Item[]) => ComponentChildren;
}

export function PagedList<Item>({ from, empty, isFiltered, children }: PagedListProps<Item>) {
  const nothing = isFiltered ? (
    <Empty icon={SearchX} title={common('noMatch')} hint={common('noMatchHint')} />
  ) : (
    empty
  );
  return (
    <>
      <Loaded from={from}>{(items) => (items.length > 0 ? children(items) : nothing)}</Loaded>
      {from.loadMore && (
        <div class="load-more no-print">
          <Button kind="quiet" isBusy={from.isLoading} onClick={from.loadMore}>
            {common('loadMore')}
          </Button>
        </div>
      )}
    </>
  );
}
