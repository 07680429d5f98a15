import { Workflow } from 'lucide-preact';
import type { PageEntry } from '../../lib/router/area';

export const designerPages: PageEntry[] = [
  {
    path: '/designer',
    load: () => import('./list/ModelsPage'),
    needs: 'design',
    menu: { section: 'design', label: ['Processes', '流程管理'], icon: Workflow },
  },
  { path: '/designer/templates', load: () => import('./templates/TemplatesPage'), needs: 'design' },
  {
    path: '/designer/drafts/:id',
    load: () => import('./editor/EditorPage'),
    needs: 'design',
    isFullScreen: true,
  },
  {
    path: '/designer/models/:key',
    load: () => import('./versions/VersionsPage'),
    needs: 'design',
  },
];
