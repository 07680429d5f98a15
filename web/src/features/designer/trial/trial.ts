/** A trial run is its list of steps. The server plays them all again at each one. */
import { useState } from 'preact/hooks';
import { api } from '../../../lib/api/client';
import { useLoad } from '../../../ui/hooks';
import type { Variables } from '../../../lib/api/json';
import type { Instance, Operation, RejectTargets, Step, Task } from '../../../lib/api/types';
import { findingsOf } from '../editor/findingWords';
import type { Editor } from '../../../modeling/editor';

export interface TrialStep {
  action: 'start' | 'approve' | 'reject' | 'refuse' | 'reassign' | 'fire' | 'throw-error';
  user?: string;
  task?: string;
  wait?: number;
  comment?: string;
  variables?: Variables;
  targets?: string[];
  people?: string[];
  resume?: string;
  errorCode?: string;
  startEvent?: string;
  approvers?: Record<string, string[]>;
}

export interface TrialTask extends Task {
  /** Who may do it. */
  people: string[];
  step: Step & { hidden: string[] };
  actions: string[];
  variables: Variables;
  reject: RejectTargets;
}

export interface Wait {
  number: number;
  kind: 'timer' | 'message' | 'signal' | 'worker' | 'endpoint';
  activityId: string;
  name: string | null;
  dueAt: string | null;
}

export interface TrialOperation extends Pick<
  Operation,
  'action' | 'actor' | 'comment' | 'events' | 'at'
> {
  activityId: string;
  details: { targets?: string[]; mode?: string } | null;
}

export interface TrialState {
  now: string;
  starts: (Step & { byPerson: boolean })[];
  choices: { activityId: string; name: string; multiple: boolean }[];
  instance: Instance | null;
  /** The steps that are done, and that no reject has undone. */
  passed: string[];
  tasks: TrialTask[];
  waits: Wait[];
  operations: TrialOperation[];
}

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
