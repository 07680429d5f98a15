/** One form makes one request, however often it is sent. Its key is kept with the draft from before
 * the first try, so it outlives a lost answer and a reload. */
import { api, newKey } from '../../lib/api/client';
import { ApiError } from '../../lib/api/error';
import { stringifyJson } from '../../lib/api/json';
import { refreshOpenTasks } from '../../domain/workflow/openTasks';
import { readDraft, saveDraft } from '../../domain/session/drafts';
import type { Instance } from '../../lib/api/types';

interface Tries {
  key: string;
  /** Any one of these may have made the request. */
  bodies: object[];
}

export const isKeyUsed = (thrown: unknown) =>
  ApiError.from(thrown).code === 'idempotency_key_reused';

/** `isEarlier` says that the request was made by an earlier try, with other content. */
export async function submitOnce(draft: string, body: object) {
  const { key, bodies } = (readDraft(draft) as Tries | null) ?? { key: newKey(), bodies: [] };
  const others = bodies.filter((each) => stringifyJson(each) !== stringifyJson(body));
  saveDraft(draft, { key, bodies: [body, ...others] });
  // Only a key that is used up gets past the first, so the others can make nothing.
  for (const tried of [body, ...others]) {
    try {
      const request = await api.postWithKey<Instance>(key, '/instances', tried);
      refreshOpenTasks();
      return { request, key, isEarlier: tried !== body };
    } catch (thrown) {
      const { status } = ApiError.from(thrown);
      if (isKeyUsed(thrown) && tried !== others.at(-1)) continue;
      if (status >= 400 && status < 500) saveDraft(draft, { key, bodies });
      throw thrown;
    }
  }
  throw ApiError.unreachable();
}
