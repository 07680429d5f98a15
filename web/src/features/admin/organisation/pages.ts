import {
  Bot,
  Building2,
  CircleUser,
  FileUp,
  History,
  KeyRound,
  Network,
  Plane,
} from 'lucide-preact';
import type { PageEntry } from '../../../lib/router/area';

export const organisationPages: PageEntry[] = [
  {
    path: '/account',
    load: () => import('./AccountPage'),
    menu: { section: 'account', label: ['My account', '我的账号'], icon: CircleUser },
  },
  {
    path: '/audit/changes',
    load: () => import('./ChangesPage'),
    needs: 'audit',
    menu: { section: 'audit', label: ['Changes to settings', '配置变更记录'], icon: History },
  },
  {
    path: '/admin/departments',
    load: () => import('./DepartmentsPage'),
    needs: 'managePeople',
    menu: { section: 'admin', label: ['Departments', '部门'], icon: Network },
  },
  {
    path: '/admin/substitutes',
    load: () => import('./SubstitutesPage'),
    needs: 'managePeople',
    menu: { section: 'admin', label: ['Substitutes', '代理人'], icon: Plane },
  },
  {
    path: '/admin/import',
    load: () => import('./ImportPage'),
    needs: 'managePeople',
    menu: { section: 'admin', label: ['Import', '导入通讯录'], icon: FileUp },
  },
  {
    path: '/admin/sign-on',
    load: () => import('../providers/ProvidersPage'),
    needs: 'managePeople',
    menu: {
      section: 'admin',
      label: ['Sign-on and directory', '登录与通讯录同步'],
      icon: KeyRound,
    },
  },
  {
    path: '/admin/service-accounts',
    load: () => import('./ServiceAccountsPage'),
    needs: 'manageTokens',
    menu: { section: 'admin', label: ['Service accounts', '服务账号'], icon: Bot },
  },
  {
    path: '/admin/tenants',
    load: () => import('./TenantsPage'),
    needs: 'operate',
    menu: { section: 'admin', label: ['Tenants', '租户'], icon: Building2 },
  },
];
