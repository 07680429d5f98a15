import {
  KeyRound,
  Rocket,
  Activity,
  CalendarDays,
  LifeBuoy,
  List,
  User,
  Users,
  Wallet,
} from 'lucide-preact';
import type { PageEntry } from '../../lib/router/area';

export const adminPages: PageEntry[] = [
  {
    path: '/lists',
    load: () => import('./lists/ListsPage'),
    needs: 'manageLists',
    menu: { section: 'design', label: ['Lists', '数据列表'], icon: List },
  },
  { path: '/lists/:id', load: () => import('./lists/ListPage'), needs: 'manageLists' },
  { path: '/lists/:id/import', load: () => import('./lists/ListImportPage'), needs: 'manageLists' },
  {
    path: '/admin/start',
    load: () => import('./accounts/GetStartedPage'),
    needs: 'managePeople',
    menu: { section: 'admin', label: ['Get started', '快速开始'], icon: Rocket },
  },
  {
    path: '/admin/stuck',
    load: () => import('./StuckPage'),
    needs: 'mendRequests',
    menu: { section: 'admin', label: ['Stuck tasks', '无人处理的任务'], icon: LifeBuoy },
  },
  {
    path: '/admin/processes',
    load: () => import('./processes/ProcessesPage'),
    needs: 'mendRequests',
    menu: { section: 'admin', label: ['Running processes', '流程运行'], icon: Activity },
  },
  {
    path: '/admin/processes/:key',
    load: () => import('./processes/MigrationPage'),
    needs: 'mendRequests',
  },
  {
    path: '/admin/users',
    load: () => import('./UsersPage'),
    needs: 'managePeople',
    menu: { section: 'admin', label: ['Users', '用户'], icon: User },
  },
  {
    path: '/admin/users/:id/hand-over',
    load: () => import('./organisation/HandOverPage'),
    needs: 'managePeople',
  },
  {
    path: '/admin/accounts',
    load: () => import('./accounts/AccountsPage'),
    needs: 'managePeople',
    menu: { section: 'admin', label: ['Accounts', '账号激活'], icon: KeyRound },
  },
  {
    path: '/admin/groups',
    load: () => import('./GroupsPage'),
    needs: 'managePeople',
    menu: { section: 'admin', label: ['Groups', '用户组'], icon: Users },
  },
  {
    path: '/admin/ledgers',
    load: () => import('./ledgers/LedgersPage'),
    needs: 'readLedgers',
    menu: { section: 'admin', label: ['Ledgers', '额度台账'], icon: Wallet },
  },
  {
    path: '/admin/ledgers/:id',
    load: () => import('./ledgers/AccountsPage'),
    needs: 'readLedgers',
  },
  {
    path: '/admin/ledgers/:id/import',
    load: () => import('./ledgers/GrantImportPage'),
    needs: 'manageLedgers',
  },
  {
    path: '/admin/calendar',
    load: () => import('./calendar/CalendarPage'),
    needs: 'manageCalendar',
    menu: { section: 'admin', label: ['Working calendar', '工作日历'], icon: CalendarDays },
  },
];
