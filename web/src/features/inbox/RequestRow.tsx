import type { ComponentChildren } from 'preact';
import { useWords } from '../../domain/forms/useWords';
import { me } from '../../domain/session/session';
import { useNames } from '../../lib/api/names';
import { Avatar } from '../../domain/people/Person';
import { Link } from '../../lib/router/router';
import { Time } from '../../ui';
import { ProcessIcon } from '../../domain/workflow/ProcessIcon';
import type { Headline } from '../../lib/api/types';
import './inbox.css';

interface RequestRowProps {
  to: string;
  title: string;
  request: Headline;
  /** Given where every row is the reader's own, so the process stands in the initiator's place. */
  ownProcessKey?: string;
  step?: string;
  at: string;
  badges?: ComponentChildren;
  checkbox?: ComponentChildren;
}

export function Summary({ request, title }: { request: Headline; title: string }) {
  const worded = useWords();
  const summary = (request.summary ?? []).filter(({ value }) => value !== title);
  return (
    <div class="request-summary">
      {summary.map(({ label, value, appearance, field }, index) => (
        // A date range ends with its length, which must not be cut off.
        <span key={index} class={field?.type === 'daterange' ? undefined : 'ellipsis'}>
          <span class="muted">{label}</span> {worded(value, { type: '', ...field, appearance })}
        </span>
      ))}
    </div>
  );
}

export function RequestRow(props: RequestRowProps) {
  const { to, title, request, ownProcessKey, step, at, badges, checkbox } = props;
  const { nameOf } = useNames();
  const { processName, businessKey } = request;
  const initiator = ownProcessKey && request.initiator === me().id ? null : request.initiator;
  const origin = [
    initiator && nameOf(initiator),
    processName !== title && processName,
    step,
    businessKey,
  ];
  return (
    <li class="request-row">
      {checkbox}
      {initiator ? <Avatar id={initiator} /> : <ProcessIcon processKey={ownProcessKey ?? title} />}
      <div class="grow">
        <div class="row">
          <Link to={to}>{title}</Link>
          {badges}
        </div>
        <Summary request={request} title={title} />
        <small class="muted">{origin.filter(Boolean).join(' · ')}</small>
      </div>
      <Time at={at} isRelative />
    </li>
  );
}
