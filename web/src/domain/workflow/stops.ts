/** The server foresees a countersign signer by signer where their reasons differ. A reader sees one
 * step. */
import type { Replacement, RouteStep } from '../../lib/api/types';

export interface Stop {
  /** The part that speaks for the step: one that is asked, if any is. */
  step: RouteStep;
  parts: RouteStep[];
  replacements: Replacement[];
}

function stopOf(parts: [RouteStep, ...RouteStep[]]): Stop {
  const all = parts.flatMap(({ replacements }) => replacements);
  const distinct = new Map(all.map((each) => [JSON.stringify(each), each]));
  const step = parts.find(({ outcome }) => outcome === 'asked') ?? parts[0];
  return { step, parts, replacements: [...distinct.values()] };
}

export function stopsOf(steps: readonly RouteStep[]): Stop[] {
  const runs: [RouteStep, ...RouteStep[]][] = [];
  for (const step of steps) {
    const run = runs.at(-1);
    if (run?.[0].activityId === step.activityId) run.push(step);
    else runs.push([step]);
  }
  return runs.map(stopOf);
}
