/** The process's controls on one request: how each was met, and waiving one. */
import { useState } from 'preact/hooks';
import { path } from '../../lib/api/client';
import { useNames } from '../../lib/api/names';
import type { ControlState } from '../../lib/api/types';
import { formatTime, withoutExpressions } from '../../lib/i18n/format';
import { defineTexts } from '../../lib/i18n/texts';
import { Badge, Button, Card, Notice } from '../../ui';
import { may } from '../session/session';
import { command } from '../workflow/command';
import { CommentDialog } from '../workflow/CommentDialog';
import type { RequestRecord } from './load';

const t = defineTexts({
  title: ['Controls', '管控规则'],
  pending: ['Not yet checked', '尚未检查'],
  met: ['Met', '已满足'],
  'not-applicable': ['Does not apply', '不适用'],
  waived: ['Waived', '已豁免'],
  approval: ['It still needs its approval.', '仍需取得相应的审批。'],
  changed: ['What was approved has changed since.', '审批之后，相关内容已被修改。'],
  'same-person': ['One person has approved two of its steps.', '同一人审批了其中两个节点。'],
  approved: ['{who} approved at “{step}”, {at}', '{who} 于 {at} 在“{step}”同意'],
  carried: [' (carried over)', '（沿用）'],
  waivedBy: ['{who} waived it, {at}', '{who} 于 {at} 豁免'],
  system: ['The system', '系统'],
  waive: ['Waive', '豁免'],
  waiveTitle: ['Waive “{name}”', '豁免“{name}”'],
  waiveHint: [
    'This request may then go on without meeting the control. Your name and reason stay in its audit trail, and it cannot be undone.',
    '豁免后，此申请无需满足该规则即可继续。您的姓名和原因将记入审计记录，且无法撤销。',
  ],
  waiveDone: ['The control is waived for this request', '已为此申请豁免该规则'],
});

const TONES = {
  pending: 'neutral',
  met: 'success',
  'not-applicable': 'neutral',
  waived: 'warning',
} as const;

interface LineProps {
  control: ControlState;
  onWaive?: () => void;
}

export function ControlLine({ control, onWaive }: LineProps) {
  const { name, state, lacks, approvals, waiver } = control;
  const { nameOf } = useNames();
  const who = (user?: string | null) => (user ? nameOf(user) : t('system'));
  return (
    <div class="stack-tight" role="group" aria-label={name}>
      <div class="row">
        <span class="grow row">
          <span class="typed">{name}</span>
          <Badge tone={TONES[state]}>{t(state)}</Badge>
        </span>
        {onWaive && (
          <span class="no-print">
            <Button isSmall onClick={onWaive}>
              {t('waive')}
            </Button>
          </span>
        )}
      </div>
      {approvals.map(({ name: step, user, at, carried }, index) => (
        <small key={index} class="muted">
          {t('approved', {
            who: who(user),
            step: withoutExpressions(step),
            at: formatTime(at),
          })}
          {carried && t('carried')}
        </small>
      ))}
      {lacks && <small class="muted">{t(lacks)}</small>}
      {waiver && (
        <small class="muted">
          {t('waivedBy', { who: who(waiver.by), at: formatTime(waiver.at) })}
        </small>
      )}
      {waiver?.reason && <p class="quote">{waiver.reason}</p>}
    </div>
  );
}

export function Controls({ record, onChange }: { record: RequestRecord; onChange: () => void }) {
  const [waived, setWaived] = useState<ControlState>();
  const { id, controls, endedAt } = record.instance;
  const shown = (controls ?? []).filter(({ state }) => !endedAt || state !== 'pending');
  if (shown.length === 0) return null;
  const route = path`/instances/${id}/waive`;
  const mayWaive = ({ state }: ControlState) =>
    state === 'pending' && record.page.actions.includes('waive') && may('mendRequests');
  return (
    <Card title={t('title')}>
      <div class="stack">
        {shown.map((control) => (
          <ControlLine
            key={control.id}
            control={control}
            onWaive={mayWaive(control) ? () => setWaived(control) : undefined}
          />
        ))}
      </div>
      {waived && (
        <CommentDialog
          title={t('waiveTitle', { name: waived.name })}
          submitLabel={t('waive')}
          submitKind="danger"
          requires="reason"
          draft={`${route}/${waived.id}`}
          success={t('waiveDone')}
          onSubmit={(comment) => command(route, { control: waived.id, comment }).finally(onChange)}
          onClose={() => setWaived(undefined)}
        >
          <Notice tone="warning">{t('waiveHint')}</Notice>
        </CommentDialog>
      )}
    </Card>
  );
}
