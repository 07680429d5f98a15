import { ChartNoAxesColumn, FileSearch } from 'lucide-preact';
import type { PageEntry } from '../../lib/router/area';

export const auditPages: PageEntry[] = [
  {
    path: '/audit/requests',
    load: () => import('./SearchPage'),
    needs: 'overseeOwned',
    menu: { section: 'audit', label: ['All requests', '全部申请'], icon: FileSearch },
  },
  { path: '/audit/requests/:id', load: () => import('./TrailPage'), needs: 'readRecords' },
  {
    path: '/audit/dashboard',
    load: () => import('./DashboardPage'),
    needs: 'overseeOwned',
    menu: { section: 'audit', label: ['Dashboard', '统计看板'], icon: ChartNoAxesColumn },
  },
];
