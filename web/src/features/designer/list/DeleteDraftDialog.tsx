import { api, path } from '../../../lib/api/client';
import { defineTexts } from '../../../lib/i18n/texts';
import { DeleteDialog } from '../../../ui';
import type { DraftSummary } from '../api';

const t = defineTexts({
  title: ['Delete the draft', '删除草稿'],
  question: [
    'The draft of “{name}” will be gone for good. Published versions stay as they are.',
    '“{name}”的草稿删除后无法恢复。已发布的版本不受影响。',
  ],
});

interface Props {
  draft: DraftSummary;
  onDeleted: () => void;
  onClose: () => void;
}

export function DeleteDraftDialog({
  draft: { id, name, key, revision },
  onDeleted,
  onClose,
}: Props) {
  const remove = () => api.delete(path`/drafts/${id}`, { revision }).then(onDeleted);
  return (
    <DeleteDialog title={t('title')} onDelete={remove} onClose={onClose}>
      {t('question', { name: name ?? key })}
    </DeleteDialog>
  );
}
