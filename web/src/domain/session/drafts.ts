/** What a person has typed and not yet sent. It outlives a closed dialog, a reload and a lapsed
 * sign-in, but not the tab. */
import { useState } from 'preact/hooks';
import { parseJson, stringifyJson } from '../../lib/api/json';
import { me } from './session';

const storageKey = (name: string) => `backflow.draft ${me().tenant} ${me().id} ${name}`;

export function readDraft(name: string): unknown {
  return parseJson(sessionStorage.getItem(storageKey(name)) ?? 'null');
}

export function saveDraft(name: string, value: unknown) {
  sessionStorage.setItem(storageKey(name), stringifyJson(value));
}

/** Files cannot be written down, so they outlive all of that but a reload. */
const heldFiles = new Map<string, File[]>();

export const readFiles = (name: string) => heldFiles.get(storageKey(name)) ?? [];

export function holdFiles(name: string, files: File[]) {
  heldFiles.set(storageKey(name), files);
}

export function dropDraft(name: string) {
  heldFiles.delete(storageKey(name));
  sessionStorage.removeItem(storageKey(name));
}

export function readTextDraft(name: string): string {
  return (readDraft(name) as string | null) ?? '';
}

export function useTextDraft(name: string): [string, (text: string) => void] {
  const [text, setText] = useState(() => readTextDraft(name));
  const change = (typed: string) => {
    setText(typed);
    saveDraft(name, typed);
  };
  return [text, change];
}
