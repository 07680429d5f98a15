import { api, isSignedOut } from '../../lib/api/client';
import type { Me, Permission } from '../../lib/api/types';
import { settleLanguage } from '../../lib/i18n/language';
import { Store } from '../../lib/store';

export const session = new Store<Me | undefined>(undefined);

/** The signed-in person. Pages are only ever drawn for one. */
export function me(): Me {
  if (!session.value) throw new Error('Nobody is signed in.');
  return session.value;
}

export const may = (permission: Permission) => me().permissions.includes(permission);

/** It also runs after a change of language, which notices then follow. */
export async function loadSession() {
  const person = await api.get<Me>('/me');
  // The names that the pages have fetched belong to the tenant whose sign-in has lapsed.
  if (session.value && session.value.tenant !== person.tenant) {
    location.reload();
    return;
  }
  const language = settleLanguage(person.language);
  const saved =
    language === person.language ? person : api.patch<Me>('/me', { language }).catch(() => person);
  session.set(await saved);
  isSignedOut.set(false);
}

export async function signOut() {
  await api.ask('/logout');
  sessionStorage.clear();
  location.assign('/');
}
