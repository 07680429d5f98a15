/** Saves a draft soon after each change, one save at a time, each over the revision before it. */
import { api, path } from '../../../lib/api/client';
import { ApiError } from '../../../lib/api/error';
import { Store } from '../../../lib/store';
import type { Draft, DraftSummary } from '../api';
import type { Editor } from '../../../modeling/editor';

const QUIET_MS = 1000;
const RETRY_MS = 5000;

export interface SaveState {
  status: 'saved' | 'saving' | 'failed' | 'conflict';
  error?: ApiError;
}

/** What could not be saved waits in the tab, through a reload or a new sign-in. */
interface Unsaved {
  revision: number;
  xml: string;
}

const storageKey = (id: string) => `backflow.draft.${id}`;

export function unsavedWork(id: string): Unsaved | undefined {
  const text = sessionStorage.getItem(storageKey(id));
  return text ? (JSON.parse(text) as Unsaved) : undefined;
}

function keepUnsaved(id: string, unsaved: Unsaved) {
  try {
    sessionStorage.setItem(storageKey(id), JSON.stringify(unsaved));
  } catch {
    // Too large for the browser's storage. The page still warns before it is left.
    sessionStorage.removeItem(storageKey(id));
  }
}

const isConflict = ({ code }: ApiError) => ['draft_changed', 'draft_not_found'].includes(code);

export class Saver {
  readonly state = new Store<SaveState>({ status: 'saved' });
  revision: number;
  private savedEdits = 0;
  private queue: Promise<unknown> = Promise.resolve();
  private timer?: number;
  private isClosed = false;

  constructor(
    private readonly editor: Editor,
    private readonly draft: Draft,
    restored?: Unsaved,
  ) {
    this.revision = restored?.revision ?? draft.revision;
    editor.edits.subscribe(() => this.saveSoon(QUIET_MS));
    editor.settled.subscribe(() => this.saveSoon(QUIET_MS));
    addEventListener('beforeunload', this.warnOfLoss);
    if (restored) editor.edits.set(editor.edits.value + 1);
  }

  private readonly warnOfLoss = (event: Event) => {
    if (this.state.value.status !== 'saved') event.preventDefault();
  };

  private saveSoon(delayMs: number) {
    const { status } = this.state.value;
    if (this.isClosed) return;
    if (status === 'saved') this.state.set({ status: 'saving' });
    clearTimeout(this.timer);
    // The state shows a failure.
    this.timer = window.setTimeout(() => void this.save().catch(() => undefined), delayMs);
  }

  private async send() {
    const settled = this.editor.settled.value;
    await settled;
    const edits = this.editor.edits.value;
    if (edits !== this.savedEdits) await this.put();
    else if (this.state.value.status !== 'saving') return;
    this.savedEdits = edits;
    const isAll = edits === this.editor.edits.value && settled === this.editor.settled.value;
    this.state.set({ status: isAll ? 'saved' : 'saving' });
  }

  private async put() {
    const { id } = this.draft;
    const body = { xml: await this.editor.xml(), revision: this.revision };
    try {
      this.revision = (await api.put<DraftSummary>(path`/drafts/${id}`, body)).revision;
    } catch (thrown) {
      const error = ApiError.from(thrown);
      keepUnsaved(id, body);
      this.state.set({ status: isConflict(error) ? 'conflict' : 'failed', error });
      if (error.status === 0 || error.status >= 429) this.saveSoon(RETRY_MS);
      throw error;
    }
    sessionStorage.removeItem(storageKey(id));
  }

  /** Resolves once all changes so far are on the server. */
  save(): Promise<void> {
    const sending = this.queue.then(() => this.send());
    this.queue = sending.catch(() => undefined);
    return sending;
  }

  /** Publishing or deleting can also be what finds that somebody else has been at the draft. */
  noteConflict(error: ApiError) {
    if (isConflict(error)) this.state.set({ status: 'conflict', error });
  }

  /** Saves over the revision that the conflict has named. */
  overwrite(): Promise<void> {
    this.revision = Number(this.state.value.error?.params.revision);
    this.savedEdits = -1;
    return this.save();
  }

  /** The changes are not wanted, or are safe elsewhere. */
  abandon() {
    this.isClosed = true;
    this.savedEdits = this.editor.edits.value;
    sessionStorage.removeItem(storageKey(this.draft.id));
  }

  /** Saves what is left. */
  close(): Promise<void> {
    this.isClosed = true;
    clearTimeout(this.timer);
    removeEventListener('beforeunload', this.warnOfLoss);
    return this.save();
  }
}
