import { adminPages } from '../admin/pages';
import { auditPages } from '../audit/pages';
import { designerPages } from '../designer/pages';
import { inboxPages } from '../inbox/pages';
import { integrationPages } from '../integration/pages';
import { organisationPages } from '../organisation/pages';
import type { PageEntry } from '../router/area';
import { may } from '../session/session';

/** Every page, in the order of the menu. */
export const PAGES: PageEntry[] = [
  inboxPages,
  designerPages,
  auditPages,
  adminPages,
  organisationPages,
  integrationPages,
].flat();

export const mayOpen = ({ needs }: PageEntry) => !needs || may(needs);
