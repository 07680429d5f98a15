import type { ComponentChildren } from 'preact';
import { useDebounced } from '../api/hooks';
import { textOf } from '../forms/Value';
import { useNames } from '../people/names';
import { Avatar } from '../people/Person';
import { Link, useQueryValue } from '../router/router';
import { SearchBox, Time } from '../ui';
import type { Headline, TaskRow } from '../workflow/types';
import { t } from './texts';
import './inbox.css';

interface RequestRowProps {
  to: string;
  title: string;
  request: Headline;
  step?: string;
  at: string;
  badges?: ComponentChildren;
  checkbox?: ComponentChildren;
}

export function RequestRow({ to, title, request, step, at, badges, checkbox }: RequestRowProps) {
  const { nameOf } = useNames();
  const { initiator, businessKey, summary } = request;
  const origin = [initiator && nameOf(initiator), step, businessKey].filter(Boolean);
  return (
    <li class="request-row">
      {checkbox}
      <Avatar id={initiator ?? ''} name={initiator ? undefined : title} />
      <div class="grow">
        <div class="row">
          <Link to={to}>{title}</Link>
          {badges}
        </div>
        <div class="request-summary">
          {summary?.map(({ label, value }, index) => (
            <span key={index} class="ellipsis">
              <span class="muted">{label}</span> {textOf(value)}
            </span>
          ))}
        </div>
        <small class="muted">{origin.join(' · ')}</small>
      </div>
      <Time at={at} isRelative />
    </li>
  );
}

export const titleOfTask = (task: TaskRow) =>
  task.instanceName ?? task.processName ?? task.name ?? task.activityId;

/** A list's search box, and the words to ask the server for. */
export function useSearch() {
  const [text, setText] = useQueryValue('q');
  const q = useDebounced(text.trim());
  return { q, searchBox: <SearchBox value={text} onValue={setText} placeholder={t('search')} /> };
}
