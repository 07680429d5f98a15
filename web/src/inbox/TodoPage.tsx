import { usePaged } from '../api/hooks';
import { defineTexts } from '../i18n/texts';
import { Card, Empty, PagedList, PageHeader, Table, Time } from '../ui';

const t = defineTexts({
  title: ['To do', '待办'],
  step: ['Step', '节点'],
  arrived: ['Arrived', '到达时间'],
  empty: ['You are all caught up', '没有待办事项'],
});

export default function TodoPage() {
  const tasks = usePaged<{ id: string; name: string; createdAt: string }>('/tasks');
  return (
    <>
      <PageHeader title={t('title')} />
      <Card isFlush>
        <PagedList from={tasks} empty={<Empty title={t('empty')} />}>
          {(rows) => (
            <Table
              rows={rows}
              keyOf={(task) => task.id}
              columns={[
                { title: t('step'), cell: (task) => task.name },
                { title: t('arrived'), cell: (task) => <Time at={task.createdAt} /> },
              ]}
            />
          )}
        </PagedList>
      </Card>
    </>
  );
}
