import { CheckCheck, Eye, Inbox, Send } from 'lucide-preact';
import type { PageEntry } from '../../lib/router/area';

export const inboxPages: PageEntry[] = [
  {
    path: '/',
    load: () => import('./TodoPage'),
    menu: { section: 'approvals', label: ['To do', '待办'], icon: Inbox },
  },
  {
    path: '/done',
    load: () => import('./DonePage'),
    menu: { section: 'approvals', label: ['Done by me', '已办'], icon: CheckCheck },
  },
  {
    path: '/started',
    load: () => import('./RequestsPage').then(({ StartedPage }) => ({ default: StartedPage })),
    menu: { section: 'approvals', label: ['Started by me', '我发起的'], icon: Send },
  },
  {
    path: '/copied',
    load: () => import('./RequestsPage').then(({ CopiedPage }) => ({ default: CopiedPage })),
    menu: { section: 'approvals', label: ['Copied to me', '抄送我的'], icon: Eye },
  },
];
