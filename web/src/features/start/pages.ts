import { CirclePlus } from 'lucide-preact';
import type { PageEntry } from '../../lib/router/area';

export const startPages: PageEntry[] = [
  {
    path: '/start',
    load: () => import('./CataloguePage'),
    menu: { section: 'approvals', label: ['New request', '发起申请'], icon: CirclePlus },
  },
  { path: '/start/:key', load: () => import('./StartPage') },
  { path: '/requests/:id/change', load: () => import('./ChangePage') },
];
