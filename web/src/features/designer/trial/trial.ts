/** A trial run is its list of steps. The server plays them all again at each one. */
import { useState } from 'preact/hooks';
import { api } from '../../../lib/api/client';
import { ApiError } from '../../../lib/api/error';
import { useLoad } from '../../../ui/hooks';
import type { Trial as TrialState, TrialStep } from '../../../lib/api/types';
import { findingsOf } from '../editor/findingWords';
import type { Editor } from '../../../modeling/editor';

export type { TrialOperation, TrialTask, TrialWait as Wait } from '../../../lib/api/types';
export type { TrialState, TrialStep };

export type Play = (step: TrialStep) => Promise<void>;

export interface Run {
  steps: TrialStep[];
  state: TrialState;
  /** Why the engine refused the step after these. */
  refusal?: ApiError;
}

/** It outlasts the view, so that a designer can change something and come back. */
const lastRuns = new WeakMap<Editor, { key: string; startedAt: string; steps: TrialStep[] }>();

/** `story` has the steps that break a control, of which the last is refused. */
export function useTrial(editor: Editor, key: string, story?: TrialStep[]) {
  const last = lastRuns.get(editor);
  const kept = last?.key === key && last.steps.length > 0 ? last : undefined;
  const [startedAt] = useState(() => kept?.startedAt ?? new Date().toISOString());
  const [later, setLater] = useState<Run>();
  async function ask(xml: string, steps: TrialStep[]): Promise<Run> {
    const state = await api.ask<TrialState>('/models/trial', { xml, key, startedAt, steps });
    lastRuns.set(editor, { key, startedAt, steps });
    return { steps, state };
  }
  /** A changed model may no longer allow those steps. */
  const resume = (xml: string) => ask(xml, kept?.steps ?? []).catch(() => ask(xml, []));
  const tell = (xml: string, steps: TrialStep[]): Promise<Run> =>
    ask(xml, steps).catch(async (thrown: unknown) => ({
      ...(await ask(xml, steps.slice(0, -1))),
      refusal: ApiError.from(thrown),
    }));
  const opening = useLoad(async () => {
    const xml = await editor.xml();
    const errors = (await findingsOf(editor)).filter(
      ({ severity, code }) => severity === 'error' && code !== 'control-violated',
    );
    if (errors.length > 0) return { xml, errors };
    return { xml, errors, run: await (story ? tell(xml, story) : resume(xml)) };
  }, [editor.edits.value]);
  const replay = async (steps: TrialStep[]) => setLater(await ask(opening.data?.xml ?? '', steps));
  return { opening, run: later ?? opening.data?.run, replay };
}
