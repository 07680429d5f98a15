import type { PageEntry } from '../../lib/router/area';

export const taskPages: PageEntry[] = [
  { path: '/tasks/:id', load: () => import('./TaskPage') },
  { path: '/requests/:id', load: () => import('./RequestPage') },
  { path: '/requests/:id/voucher', load: () => import('./VoucherPage') },
];
