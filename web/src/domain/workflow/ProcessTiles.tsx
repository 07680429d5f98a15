/** Processes as cards, under their categories. */
import type { ComponentChildren } from 'preact';
import type { Process } from '../../lib/api/types';
import { defineTexts } from '../../lib/i18n/texts';
import { ProcessIcon } from './ProcessIcon';
import './process-tiles.css';

const t = defineTexts({ other: ['Other', '其他'] });

/** Without bf:category it is the file's namespace, which is most often an address. */
export const categoryOf = ({ category }: Pick<Process, 'category'>) =>
  category && !/^[a-z][\w+.-]*:\S+$/.test(category) ? category : '';

interface TileProps {
  processKey: string;
  icon?: string | null;
  name: string;
  description?: string | null;
  badge?: ComponentChildren;
}

/** The inside of a link or button of the class `process-tile`. */
export function ProcessTile({ processKey, icon, name, description, badge }: TileProps) {
  return (
    <>
      <ProcessIcon processKey={processKey} icon={icon ?? null} />
      <span class="grow">
        <span class="row">
          <strong>{name}</strong>
          {badge}
        </span>
        <small class="muted">{description}</small>
      </span>
    </>
  );
}

interface GroupsProps<Item> {
  items: Item[];
  categoryOf: (item: Item) => string;
  tile: (item: Item) => ComponentChildren;
}

export function TileGroups<Item>({ items, categoryOf: groupOf, tile }: GroupsProps<Item>) {
  const categories = [...new Set(items.map(groupOf))].sort(
    (one, other) => Number(!one) - Number(!other),
  );
  return (
    <>
      {categories.map((category) => (
        <section key={category} class="stack-tight">
          {categories.some(Boolean) && <h2>{category || t('other')}</h2>}
          <div class="process-tiles">
            {items.filter((item) => groupOf(item) === category).map(tile)}
          </div>
        </section>
      ))}
    </>
  );
}
