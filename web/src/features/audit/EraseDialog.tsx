import { api, path } from '../../lib/api/client';
import { defineTexts } from '../../lib/i18n/texts';
import { navigate } from '../../lib/router/router';
import { Notice } from '../../ui';
import { CommentDialog } from '../../domain/workflow/CommentDialog';

export const eraseText = defineTexts({
  erase: ['Erase for good', '彻底删除'],
  warning: [
    'This deletes the request, its files and its audit trail, and cannot be undone. The record of changes keeps your name, your reason and the last seal.',
    '这将删除该申请及其附件和审计记录，且无法恢复。变更记录中会保留您的姓名、原因和最后的封签。',
  ],
  erased: ['The request was erased', '申请已彻底删除'],
});

export function EraseDialog({ id, onClose }: { id: string; onClose: () => void }) {
  const route = path`/instances/${id}/erase`;
  async function erase(comment: string | undefined) {
    await api.post(route, { comment });
    navigate('/audit/requests', { replace: true });
  }
  return (
    <CommentDialog
      title={eraseText('erase')}
      submitKind="danger"
      requires="reason"
      draft={route}
      success={eraseText('erased')}
      onSubmit={erase}
      onClose={onClose}
    >
      <Notice tone="danger">{eraseText('warning')}</Notice>
    </CommentDialog>
  );
}
