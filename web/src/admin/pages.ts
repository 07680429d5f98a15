import { LifeBuoy, User, Users } from 'lucide-preact';
import type { PageEntry } from '../router/area';

export const adminPages: PageEntry[] = [
  {
    path: '/admin/stuck',
    load: () => import('./StuckPage'),
    roles: ['admin'],
    menu: { section: 'admin', label: ['Stuck tasks', '无人处理的任务'], icon: LifeBuoy },
  },
  {
    path: '/admin/users',
    load: () => import('./UsersPage'),
    roles: ['admin'],
    menu: { section: 'admin', label: ['Users', '用户'], icon: User },
  },
  {
    path: '/admin/groups',
    load: () => import('./GroupsPage'),
    roles: ['admin'],
    menu: { section: 'admin', label: ['Groups', '用户组'], icon: Users },
  },
];
