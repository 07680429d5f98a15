import { api, isSignedOut } from '../api/client';
import { Store } from '../ui/store';

export type Role = 'designer' | 'auditor' | 'admin' | 'service';

export interface Me {
  id: string;
  name: string;
  tenant: string;
  roles: Role[];
  groups: string[];
  /** An admin of the default tenant. */
  isOperator: boolean;
  signedInByProxy: boolean;
}

export const session = new Store<Me | undefined>(undefined);

/** The signed-in person. Pages are only ever drawn for one. */
export function me(): Me {
  if (!session.value) throw new Error('Nobody is signed in.');
  return session.value;
}

export function hasRole(...roles: Role[]): boolean {
  return roles.some((role) => me().roles.includes(role));
}

export async function loadSession() {
  session.set(await api.get<Me>('/me'));
  isSignedOut.set(false);
}

export async function signOut() {
  await api.ask('/logout');
  sessionStorage.clear();
  location.assign('/');
}
