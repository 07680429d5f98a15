import { api, isSignedOut } from '../../lib/api/client';
import type { Me, Permission } from '../../lib/api/types';
import { Store } from '../../lib/store';

export const session = new Store<Me | undefined>(undefined);

/** The signed-in person. Pages are only ever drawn for one. */
export function me(): Me {
  if (!session.value) throw new Error('Nobody is signed in.');
  return session.value;
}

export const may = (permission: Permission) => me().permissions.includes(permission);

export async function loadSession() {
  session.set(await api.get<Me>('/me'));
  isSignedOut.set(false);
}

export async function signOut() {
  await api.ask('/logout');
  sessionStorage.clear();
  location.assign('/');
}
