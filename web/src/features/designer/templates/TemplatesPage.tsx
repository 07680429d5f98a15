import { useState } from 'preact/hooks';
import { ProcessTile, TileGroups } from '../../../domain/workflow/ProcessTiles';
import { getAll } from '../../../lib/api/client';
import { language } from '../../../lib/i18n/language';
import { defineTexts } from '../../../lib/i18n/texts';
import { Badge, Loaded, PageHeader } from '../../../ui';
import { useLoad } from '../../../ui/hooks';
import type { Version } from '../api';
import { TEMPLATES } from './gallery';
import type { Template } from './template';
import { TemplateDialog } from './TemplateDialog';

const t = defineTexts({
  title: ['Templates', '流程模板'],
  hint: [
    'Each comes with its form, rules and controls. Say who fills its roles, and people can use it.',
    '每个模板都带有表单、规则和管控。指定各角色的人员后即可使用。',
  ],
  published: ['Published', '已发布'],
});

export default function TemplatesPage() {
  const models = useLoad(() => getAll<Version>('/models'), []);
  const [chosen, setChosen] = useState<Template>();
  const keys = models.data?.map(({ key }) => key) ?? [];
  const tile = (template: Template) => (
    <button
      key={template.key}
      type="button"
      class="card process-tile"
      onClick={() => setChosen(template)}
    >
      <ProcessTile
        processKey={template.key}
        icon={template.icon}
        name={template.name.in(language.value)}
        description={template.description.in(language.value)}
        badge={keys.includes(template.key) && <Badge tone="success">{t('published')}</Badge>}
      />
    </button>
  );
  return (
    <>
      <PageHeader title={t('title')} subtitle={t('hint')} backTo="/designer" />
      <Loaded from={models}>
        {() => (
          <TileGroups
            items={TEMPLATES}
            categoryOf={({ category }) => category.in(language.value)}
            tile={tile}
          />
        )}
      </Loaded>
      {chosen && (
        <TemplateDialog
          template={chosen}
          takenKeys={keys}
          onChange={models.reload}
          onClose={() => setChosen(undefined)}
        />
      )}
    </>
  );
}
