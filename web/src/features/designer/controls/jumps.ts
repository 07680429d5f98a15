/** A finding about a control leads to another view, from whichever list shows it. */
import { useEffect } from 'preact/hooks';
import { Store } from '../../../lib/store';
import type { Finding } from '../api';

interface Jump {
  view: 'controls' | 'trial';
  finding: Finding;
}

export const jump = new Store<Jump | undefined>(undefined);

export function useJumps(follow: (wanted: Jump) => void) {
  useEffect(() => jump.subscribe(() => jump.value && follow(jump.value)));
}

export const isAboutControl = ({ code }: Finding) => code.startsWith('control-');
