import type { LucideIcon } from 'lucide-preact';
import type { ComponentType } from 'preact';
import type { Text } from '../i18n/texts';
import type { Permission } from '../api/types';

export interface PageProps {
  /** The values of the path's :names. */
  params: Record<string, string>;
}

export type Section = 'approvals' | 'design' | 'audit' | 'admin' | 'integration' | 'account';

/** One row of an area's `pages.ts`. app/areas.ts lists the areas. */
export interface PageEntry {
  /** Such as "/admin/users" or "/tasks/:id". The first row that fits wins. */
  path: string;
  /** The module is loaded when the page is first opened. */
  load: () => Promise<{ default: ComponentType<PageProps> }>;
  /** This only tidies the menu: the server decides. */
  needs?: Permission;
  menu?: { section: Section; label: Text; icon: LucideIcon };
  /** Fills the window, with no menu or padding around it. */
  isFullScreen?: boolean;
}
