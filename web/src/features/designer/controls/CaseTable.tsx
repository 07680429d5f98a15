import type { Cases } from '../../../lib/api/types';
import { withoutExpressions } from '../../../lib/i18n/format';
import { Badge, Notice, Table } from '../../../ui';
import { t } from './texts';

/** Steps that only some cases pass stand out. */
export function CaseTable({ items, complete }: Cases) {
  const isUsual = (id: string) =>
    items.every(({ steps }) => steps.some(({ activityId }) => activityId === id));
  const stepsOf = ({ steps, end }: Cases['items'][number]) => (
    <span class="case-steps">
      {steps.map(({ activityId, name }) => (
        <Badge key={activityId} tone={isUsual(activityId) ? 'neutral' : 'info'}>
          {withoutExpressions(name)}
        </Badge>
      ))}
      {end !== 'completed' && <Badge tone="danger">{t(end)}</Badge>}
      {end === 'completed' && steps.length === 0 && <Badge tone="warning">{t('noSteps')}</Badge>}
    </span>
  );
  return (
    <>
      <Table
        columns={[
          { title: t('case'), cell: ({ when }) => when },
          { title: t('steps'), cell: stepsOf },
        ]}
        rows={items}
        keyOf={({ when }) => when}
      />
      {!complete && <Notice tone="warning" title={t('casesCut')} />}
    </>
  );
}
