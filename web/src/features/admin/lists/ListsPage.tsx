import { List, Plus, Trash2 } from 'lucide-preact';
import { useState } from 'preact/hooks';
import { columnTitle } from '../../../domain/lists/lists';
import { api, path } from '../../../lib/api/client';
import type { DataList } from '../../../lib/api/types';
import { common } from '../../../lib/i18n/common';
import { formatList } from '../../../lib/i18n/format';
import { Link, navigate } from '../../../lib/router/router';
import {
  Button,
  buttonsColumn,
  DeleteDialog,
  Empty,
  IconButton,
  PagedTable,
  PageHeader,
  useSearch,
  type Column,
} from '../../../ui';
import { usePaged } from '../../../ui/hooks';
import { ListDialog } from './ListDialog';
import { t } from './texts';

export default function ListsPage() {
  const { q, searchBox } = useSearch();
  const lists = usePaged<DataList>('/lists', { q });
  const [isAdding, setAdding] = useState(false);
  const [deleting, setDeleting] = useState<DataList>();
  const columns: Column<DataList>[] = [
    { title: common('name'), cell: ({ id, name }) => <Link to={path`/lists/${id}`}>{name}</Link> },
    { title: t('listId'), cell: ({ id }) => <code>{id}</code> },
    { title: t('columns'), cell: (list) => formatList(list.columns.map(columnTitle)) },
    { title: t('rows'), cell: ({ rowCount }) => rowCount, isRight: true },
    buttonsColumn((list) => (
      <IconButton icon={Trash2} label={common('delete')} onClick={() => setDeleting(list)} />
    )),
  ];
  return (
    <>
      <PageHeader title={t('title')} subtitle={t('hint')}>
        {searchBox}
        <Button kind="primary" icon={Plus} onClick={() => setAdding(true)}>
          {t('addList')}
        </Button>
      </PageHeader>
      <PagedTable
        from={lists}
        isFiltered={q !== ''}
        empty={<Empty icon={List} title={t('empty')} />}
        columns={columns}
      />
      {isAdding && (
        <ListDialog
          onSaved={(id) => navigate(path`/lists/${id}`)}
          onClose={() => setAdding(false)}
        />
      )}
      {deleting && (
        <DeleteDialog
          title={t('deleteList', { name: deleting.name })}
          onDelete={() => api.delete(path`/lists/${deleting.id}`).then(lists.reload)}
          onClose={() => setDeleting(undefined)}
        >
          {t('deleteListHint')}
        </DeleteDialog>
      )}
    </>
  );
}
