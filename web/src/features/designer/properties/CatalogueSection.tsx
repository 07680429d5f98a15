import { ProcessIcon } from '../../../domain/workflow/ProcessIcon';
import { categoryOf } from '../../../domain/workflow/ProcessTiles';
import { getAll } from '../../../lib/api/client';
import { defineTexts } from '../../../lib/i18n/texts';
import { useLoad } from '../../../ui/hooks';
import type { Version } from '../api';
import { useSubject } from './context';
import { Section } from './Section';
import { ChoiceSetting, TextSetting } from './settings';

const t = defineTexts({ title: ['Category and icon', '分类与图标'] });

export function CatalogueSection() {
  const { process, get } = useSubject();
  const { data: models = [] } = useLoad(() => getAll<Version>('/models'), []);
  const categories = [...new Set(models.map(categoryOf))].filter(Boolean);
  return (
    <Section title={t('title')} hasSettings={['bf:category', 'bf:icon'].some(get)}>
      <TextSetting name="bf:category" suggestions={categories.map((value) => ({ value }))} />
      <div class="row icon-setting">
        <div class="grow">
          <ChoiceSetting name="bf:icon" />
        </div>
        <ProcessIcon processKey={process.id} icon={get('bf:icon')} />
      </div>
    </Section>
  );
}
