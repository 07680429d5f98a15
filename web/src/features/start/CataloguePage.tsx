import { FileText, SearchX } from 'lucide-preact';
import { getAll, path } from '../../lib/api/client';
import { useLoad } from '../../ui/hooks';
import { common } from '../../lib/i18n/common';
import { Link, useQueryValue } from '../../lib/router/router';
import { Card, Empty, Loaded, PageHeader, SearchBox } from '../../ui';
import { ProcessIcon } from '../../domain/workflow/ProcessIcon';
import type { Process } from '../../lib/api/types';
import { t } from './texts';
import { UnsentList } from './UnsentList';
import './start.css';

/** Other tools put a namespace's address where the category goes. */
const categoryOf = ({ category }: Process) => (category && !category.includes(':') ? category : '');

function Tiles({ processes }: { processes: Process[] }) {
  return (
    <div class="process-tiles">
      {processes.map(({ key, name, description }) => (
        <Link key={key} to={path`/start/${key}`} class="card process-tile">
          <ProcessIcon processKey={key} />
          <span class="grow">
            <strong>{name ?? key}</strong>
            <small class="muted">{description}</small>
          </span>
        </Link>
      ))}
    </div>
  );
}

function Catalogue({ processes, search }: { processes: Process[]; search: string }) {
  const found = processes.filter(({ key, name, description, category }) =>
    [key, name, description, category].join(' ').toLowerCase().includes(search.toLowerCase()),
  );
  if (found.length === 0)
    return (
      <Card>
        {search ? (
          <Empty icon={SearchX} title={common('noMatch')} />
        ) : (
          <Empty icon={FileText} title={t('empty')} hint={t('emptyHint')} />
        )}
      </Card>
    );
  const categories = [...new Set(found.map(categoryOf))].sort(
    (one, other) => Number(!one) - Number(!other),
  );
  return (
    <>
      {categories.map((category) => (
        <section key={category} class="stack-tight">
          {categories.length > 1 && <h2>{category || t('other')}</h2>}
          <Tiles processes={found.filter((process) => categoryOf(process) === category)} />
        </section>
      ))}
    </>
  );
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
