import { getAll } from '../../../lib/api/client';
import { useAction } from '../../../ui/hooks';
import { navigate } from '../../../lib/router/router';
import { me } from '../../../domain/session/session';
import { createDraft, draftPath, type DraftSummary } from '../api';

/** Opens a published process in the designer. With no version it goes on with the draft that this
 * person last saved of it, if there is one. */
export function useEditing() {
  return useAction(async (key: string, version?: number) => {
    const drafts = version ? [] : await getAll<DraftSummary>('/drafts', { q: key });
    const own = drafts.find(
      (draft) => draft.key === key && draft.baseVersion && draft.savedBy === me().id,
    );
    navigate(draftPath((own ?? (await createDraft({ key, version }))).id));
  });
}
