/** A request that is being filled in is also kept on the server, so that it outlives the tab. */
import { useEffect, useRef, useState } from 'preact/hooks';
import { api, newKey, path } from '../../lib/api/client';
import { ApiError } from '../../lib/api/error';
import { stringifyJson, type Variables } from '../../lib/api/json';
import type { UnsentRequest, UnsentSummary } from '../../lib/api/types';
import { navigate } from '../../lib/router/router';
import { readDraft, readTextDraft, saveDraft } from '../session/drafts';
import { dropStartDrafts, startDrafts } from './startDrafts';

const PAUSE_MS = 1000;

interface Content {
  name?: string;
  businessKey?: string;
  applicant?: string;
  department?: string;
  variables: Variables;
}

let lastCall: Promise<unknown> = Promise.resolve();

/** One call at a time, so that a late save cannot bring back what was submitted. */
function inTurn<Answer>(call: () => Promise<Answer>): Promise<Answer> {
  const answer = lastCall.then(call);
  lastCall = answer.catch(() => undefined);
  return answer;
}

const routeOf = (id: string) => path`/unsent-requests/${id}`;

/** Resolves once what has been typed so far is on the server, or has failed to get there. */
export const unsentSettled = () => lastCall;

export async function discardUnsent({ id, key }: Pick<UnsentSummary, 'id' | 'key'>) {
  await inTurn(() => api.delete(routeOf(id)));
  if (readDraft(startDrafts(key).unsent) === id) dropStartDrafts(key);
}

export async function reopenUnsent({ id, key }: UnsentSummary) {
  const { name, businessKey, applicant, department, variables } = await inTurn(() =>
    api.get<UnsentRequest>(routeOf(id)),
  );
  const drafts = startDrafts(key);
  const tries = readDraft(drafts.unsent) === id ? readDraft(drafts.tries) : null;
  dropStartDrafts(key);
  saveDraft(drafts.tries, tries);
  saveDraft(drafts.unsent, id);
  saveDraft(drafts.copied, variables);
  saveDraft(drafts.title, name ?? null);
  saveDraft(drafts.businessKey, businessKey ?? null);
  saveDraft(drafts.applicant, applicant ?? null);
  saveDraft(drafts.department, department ?? null);
  navigate(path`/start/${key}`);
}

/** Saves `content` whenever it rests, once the person has changed it: a form that was only looked
 * at leaves nothing behind. Call `touch` on each of their inputs, before it takes effect. */
export function useUnsent(key: string, content: Content) {
  const text = stringifyJson(content);
  const own = useRef<{ content: Content; saved?: string; isOver?: boolean }>({ content }).current;
  own.content = content;
  const [outcome, setOutcome] = useState<ApiError | 'saved'>();
  const draft = startDrafts(key).unsent;

  async function save() {
    const id = readTextDraft(draft) || newKey();
    const sent = own.content;
    saveDraft(draft, id);
    own.saved = stringifyJson(sent);
    try {
      await inTurn(() => api.put(routeOf(id), { key, ...sent }));
      setOutcome('saved');
    } catch (thrown) {
      own.saved = '';
      setOutcome(ApiError.from(thrown));
      throw thrown;
    }
  }
  function saveChanges() {
    if (!own.isOver && own.saved !== undefined && own.saved !== stringifyJson(own.content))
      save().catch(() => undefined);
  }
  useEffect(() => {
    const timer = setTimeout(saveChanges, PAUSE_MS);
    return () => clearTimeout(timer);
  }, [text]);
  useEffect(() => {
    document.addEventListener('visibilitychange', saveChanges);
    return () => {
      document.removeEventListener('visibilitychange', saveChanges);
      saveChanges();
    };
  }, []);

  return {
    outcome,
    touch: () => void (own.saved ??= stringifyJson(own.content)),
    /** Leaves this tab free for another request of the process. */
    async putAside() {
      await save();
      own.isOver = true;
      dropStartDrafts(key);
    },
    /** It has been submitted. A failure only leaves it in the list. */
    async forget() {
      own.isOver = true;
      const id = readTextDraft(draft);
      if (id) await discardUnsent({ id, key }).catch(() => undefined);
    },
  };
}
