import { FileText, SearchX } from 'lucide-preact';
import { getAll, path } from '../../lib/api/client';
import { useLoad } from '../../ui/hooks';
import { common } from '../../lib/i18n/common';
import { Link, useQueryValue } from '../../lib/router/router';
import { ButtonLink, Card, Empty, Loaded, PageHeader, SearchBox } from '../../ui';
import { may } from '../../domain/session/session';
import { categoryOf, ProcessTile, TileGroups } from '../../domain/workflow/ProcessTiles';
import type { Process } from '../../lib/api/types';
import { t } from './texts';
import { UnsentList } from './UnsentList';
import './start.css';

const tile = ({ key, icon, name, description }: Process) => (
  <Link key={key} to={path`/start/${key}`} class="card process-tile">
    <ProcessTile processKey={key} icon={icon} name={name ?? key} description={description} />
  </Link>
);

function hasWords(process: Process, search: string): boolean {
  const { key, name, description } = process;
  const text = [key, name, description, categoryOf(process)].join(' ').toLowerCase();
  return search
    .toLowerCase()
    .split(/\s+/)
    .every((word) => text.includes(word));
}

function Catalogue({ processes, search }: { processes: Process[]; search: string }) {
  const found = processes.filter((process) => hasWords(process, search));
  if (found.length === 0)
    return (
      <Card>
        {search ? (
          <Empty icon={SearchX} title={common('noMatch')} />
        ) : (
          <Empty icon={FileText} title={t('empty')} hint={t('emptyHint')}>
            {may('design') && (
              <ButtonLink kind="primary" to="/designer/templates">
                {t('templates')}
              </ButtonLink>
            )}
          </Empty>
        )}
      </Card>
    );
  return <TileGroups items={found} categoryOf={categoryOf} tile={tile} />;
}

export default function CataloguePage() {
  const [search, setSearch] = useQueryValue('q');
  const processes = useLoad(() => getAll<Process>('/processes'), []);
  return (
    <>
      <PageHeader title={t('catalogue')}>
        <SearchBox value={search} onValue={setSearch} placeholder={t('search')} />
      </PageHeader>
      {!search && <UnsentList />}
      <Loaded from={processes}>
        {(all) => <Catalogue processes={all} search={search.trim()} />}
      </Loaded>
    </>
  );
}
