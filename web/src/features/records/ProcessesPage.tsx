import { Table2 } from 'lucide-preact';
import { ProcessIcon } from '../../domain/workflow/ProcessIcon';
import { getAll, path } from '../../lib/api/client';
import type { Item } from '../../lib/api/types';
import { Link } from '../../lib/router/router';
import { Card, Empty, Loaded, PageHeader, Table } from '../../ui';
import { useLoad } from '../../ui/hooks';
import { t } from './texts';

const cell = ({ key, name }: Item<'/records'>) => (
  <span class="row">
    <ProcessIcon processKey={key} />
    <Link to={path`/records/${key}`}>{name}</Link>
  </span>
);

export default function ProcessesPage() {
  const loading = useLoad(() => getAll<Item<'/records'>>('/records'), []);
  return (
    <>
      <PageHeader title={t('title')} subtitle={t('hint')} />
      <Card isFlush>
        <Loaded from={loading}>
          {(rows) =>
            rows.length > 0 ? (
              <Table
                columns={[{ title: t('process'), cell }]}
                rows={rows}
                keyOf={({ key }) => key}
              />
            ) : (
              <Empty icon={Table2} title={t('noProcesses')} />
            )
          }
        </Loaded>
      </Card>
    </>
  );
}
