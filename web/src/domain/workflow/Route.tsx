import { formatList } from '../../lib/i18n/format';
import { defineLabels, defineTexts } from '../../lib/i18n/texts';
import { People } from '../people/Person';
import { GroupNames } from '../people/GroupNames';
import { Badge } from '../../ui';
import { endReasonLabel, stepName } from './labels';
import { Replacements } from './Replacements';
import { stopsOf } from './stops';
import type { RouteStep } from '../../lib/api/types';
import './timeline.css';

const t = defineTexts({
  carried: ['Approval carries over', '沿用此前同意'],
  skipped: ['Passes automatically', '自动通过'],
  asked: ['Will be asked', '需要审批'],
  changed: ['{fields} changed since they approved', '其同意之后，“{fields}”有改动'],
  nobody: ['Nobody found yet', '暂未确定审批人'],
});

const reasonLabel = defineLabels({
  changed: ['What they approved has changed', '其同意的内容有改动'],
  attachments: ['A file was attached since they approved', '其同意之后新增了附件'],
  person: ['Somebody else approved it before', '审批人已变更'],
  rejecter: ['They rejected it', '由其驳回'],
  new: ['Not asked before', '此前未经其审批'],
  open: ['They had not decided yet', '此前尚未处理'],
  replay: ['Everyone approves again', '所有人重新审批'],
});

function reasonOf({ reason, changed }: RouteStep, labelOf: (variable: string) => string) {
  if (changed.length > 0) return t('changed', { fields: formatList(changed.map(labelOf)) });
  return reason && reasonLabel(reason);
}

interface RouteProps {
  steps: RouteStep[];
  /** Given on the way back after a reject, when each step says why it is asked. */
  labelOf?: (variable: string) => string;
}

function Outcome({ of: { outcome } }: { of: RouteStep }) {
  return <Badge tone={outcome === 'asked' ? 'info' : 'success'}>{t(outcome)}</Badge>;
}

interface PartProps extends Pick<RouteProps, 'labelOf'> {
  part: RouteStep;
  showsOutcome: boolean;
}

function Part({ part, showsOutcome, labelOf }: PartProps) {
  const { people, groups, outcome, reason } = part;
  return (
    <div class="row">
      {people.length > 0 && <People ids={people} />}
      <GroupNames ids={groups} />
      {people.length + groups.length === 0 && outcome === 'asked' && (
        <span class="muted">{t('nobody')}</span>
      )}
      {showsOutcome && <Outcome of={part} />}
      {outcome === 'skipped' && reason && <small class="muted">{endReasonLabel(reason)}</small>}
      {outcome === 'asked' && labelOf && <small class="muted">{reasonOf(part, labelOf)}</small>}
    </div>
  );
}

/** The steps that lie ahead, as the server foresees them. */
export function Route({ steps, labelOf }: RouteProps) {
  return (
    <ol class="timeline">
      {stopsOf(steps).map(({ step, parts, replacements }, index) => (
        <li key={index} class={`tone-${step.outcome === 'asked' ? 'info' : 'success'} is-ahead`}>
          <div class="row">
            <h3>{stepName(step)}</h3>
            {(labelOf ?? step.outcome !== 'asked') && <Outcome of={step} />}
          </div>
          {parts.map((part, place) => (
            <Part
              key={place}
              part={part}
              showsOutcome={part.outcome !== step.outcome}
              labelOf={labelOf}
            />
          ))}
          <Replacements of={replacements} />
        </li>
      ))}
    </ol>
  );
}
