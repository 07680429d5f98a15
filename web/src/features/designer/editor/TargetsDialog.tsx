/** For each step, where its reject button can lead and why not elsewhere. */
import { Undo2 } from 'lucide-preact';
import { useLoad } from '../../../ui/hooks';
import { defineTexts } from '../../../lib/i18n/texts';
import { Dialog, Empty, Loaded, Table, type Column } from '../../../ui';
import { type Availability, type Outlook } from '../api';
import { availabilityName } from '../availability';
import { stepNameIn } from '../../../modeling/kinds';
import type { Editor } from '../../../modeling/editor';
import { loadOutlooks } from './findingWords';

const t = defineTexts({
  title: ['Reject targets', '驳回目标一览'],
  step: ['Rejecting at', '在此节点驳回'],
  more: ['and {count} more', '另有 {count} 个'],
  empty: ['This process has no approval yet', '此流程还没有审批节点'],
});

/** In a cell, the nearest first. A step's own properties list them all. */
const SHOWN_MAX = 6;

interface Props {
  editor: Editor;
  onSelect: (id: string) => void;
  onClose: () => void;
}

export function TargetsDialog({ editor, onSelect, onClose }: Props) {
  const outlooks = useLoad(() => loadOutlooks(editor), []);
  const nameOf = stepNameIn(editor);
  const column = (availability: Availability): Column<Outlook> => ({
    title: availabilityName(availability),
    cell({ targets }) {
      const own = targets.filter(({ offered }) => offered === availability);
      if (own.length === 0) return <span class="muted">—</span>;
      return (
        <ul class="plain-list">
          {own.slice(0, SHOWN_MAX).map(({ activityId, obstacle }) => (
            <li key={activityId}>
              {nameOf(activityId)}
              {obstacle && <small class="muted">{obstacle.message}</small>}
            </li>
          ))}
          {own.length > SHOWN_MAX && (
            <li class="muted">{t('more', { count: own.length - SHOWN_MAX })}</li>
          )}
        </ul>
      );
    },
  });
  const step = ({ activityId }: Outlook) => (
    <button type="button" onClick={() => onSelect(activityId)}>
      {nameOf(activityId)}
    </button>
  );
  const columns = [
    { title: t('step'), cell: step },
    ...(['always', 'sometimes', 'never'] as const).map(column),
  ];
  return (
    <Dialog title={t('title')} onClose={onClose}>
      <div class="targets-overview">
        <Loaded from={outlooks}>
          {(rows) =>
            rows.length > 0 ? (
              <Table rows={rows} keyOf={({ activityId }) => activityId} columns={columns} />
            ) : (
              <Empty icon={Undo2} title={t('empty')} />
            )
          }
        </Loaded>
      </div>
    </Dialog>
  );
}
