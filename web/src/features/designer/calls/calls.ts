/** A finding about a call to Java leads to its replacement, from whichever list shows it. */
import { Store } from '../../../lib/store';
import type { Finding } from '../api';

export interface JavaCall {
  text: string;
  /** What fits where it stands: `formula`, `feel`, `rule` and `worker`. */
  ways: string[];
  countsVotes?: boolean;
}

/** The one that is being replaced in the open draft. */
export const replacedCall = new Store<JavaCall | undefined>(undefined);

export function callOf({ params }: Finding): JavaCall | undefined {
  const { call, ways, countsVotes } = params ?? {};
  if (typeof call !== 'string' || typeof ways !== 'string') return undefined;
  return { text: call, ways: ways.split(' '), countsVotes: countsVotes === true };
}
