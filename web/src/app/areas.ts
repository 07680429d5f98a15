import { adminPages } from '../features/admin/pages';
import { auditPages } from '../features/audit/pages';
import { designerPages } from '../features/designer/pages';
import { inboxPages } from '../features/inbox/pages';
import { integrationPages } from '../features/admin/integration/pages';
import { organisationPages } from '../features/admin/organisation/pages';
import { recordPages } from '../features/records/pages';
import { startPages } from '../features/start/pages';
import { taskPages } from '../features/task/pages';
import type { PageEntry } from '../lib/router/area';
import { may } from '../domain/session/session';

/** Every page, in the order of the menu. */
export const PAGES: PageEntry[] = [
  startPages,
  inboxPages,
  taskPages,
  designerPages,
  recordPages,
  auditPages,
  adminPages,
  organisationPages,
  integrationPages,
].flat();

export const mayOpen = ({ needs }: PageEntry) => !needs || may(needs);
