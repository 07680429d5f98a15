import { Inbox } from 'lucide-preact';
import type { PageEntry } from '../router/area';

export const inboxPages: PageEntry[] = [
  {
    path: '/',
    load: () => import('./TodoPage'),
    menu: { section: 'approvals', label: ['To do', '待办'], icon: Inbox },
  },
];
