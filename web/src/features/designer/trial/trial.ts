/** A trial run is its list of steps. The server plays them all again at each one. */
import { useState } from 'preact/hooks';
import { api } from '../../../lib/api/client';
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
}

export function useTrial(editor: Editor, key: string) {
  const [startedAt] = useState(() => new Date().toISOString());
  const [later, setLater] = useState<Run>();
  const ask = async (xml: string, steps: TrialStep[]): Promise<Run> => ({
    steps,
    state: await api.ask<TrialState>('/models/trial', { xml, key, startedAt, steps }),
  });
  const opening = useLoad(async () => {
    const xml = await editor.xml();
    const errors = (await findingsOf(editor)).filter(({ severity }) => severity === 'error');
    return { xml, errors, run: errors.length === 0 ? await ask(xml, []) : undefined };
  }, [editor.edits.value]);
  const replay = async (steps: TrialStep[]) => setLater(await ask(opening.data?.xml ?? '', steps));
  return { opening, run: later ?? opening.data?.run, replay };
}
