import { Table2 } from 'lucide-preact';
import type { PageEntry } from '../../lib/router/area';

export const recordPages: PageEntry[] = [
  {
    path: '/records',
    load: () => import('./ProcessesPage'),
    needs: 'readRecords',
    menu: { section: 'audit', label: ['Records', '数据报表'], icon: Table2 },
  },
  { path: '/records/:key', load: () => import('./RecordsPage'), needs: 'readRecords' },
];
