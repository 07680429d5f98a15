import { Cog, MailX, MessageSquareDot, Webhook } from 'lucide-preact';
import type { PageEntry } from '../../../lib/router/area';

export const integrationPages: PageEntry[] = [
  {
    path: '/admin/endpoints',
    load: () => import('./EndpointsPage'),
    needs: 'manageIntegration',
    menu: { section: 'integration', label: ['Endpoints', '接口'], icon: Webhook },
  },
  {
    path: '/admin/jobs',
    load: () => import('./JobsPage'),
    needs: 'mendJobs',
    menu: { section: 'integration', label: ['Jobs', '作业'], icon: Cog },
  },
  {
    path: '/admin/messages',
    load: () => import('./MessagesPage'),
    needs: 'manageIntegration',
    menu: {
      section: 'integration',
      label: ['Buffered messages', '暂存消息'],
      icon: MessageSquareDot,
    },
  },
  {
    path: '/admin/dead-letters',
    load: () => import('./DeadLettersPage'),
    needs: 'manageIntegration',
    menu: { section: 'integration', label: ['Dead letters', '死信'], icon: MailX },
  },
];
