import { Columns3, FileUp, List, Pencil, Plus, Trash2 } from 'lucide-preact';
import { useState } from 'preact/hooks';
import { spelt } from '../../../domain/forms/schema';
import { columnTitle } from '../../../domain/lists/lists';
import { api, path } from '../../../lib/api/client';
import type { DataList, ListRow } from '../../../lib/api/types';
import { common } from '../../../lib/i18n/common';
import type { PageProps } from '../../../lib/router/area';
import {
  Button,
  ButtonLink,
  buttonsColumn,
  Card,
  DeleteDialog,
  Empty,
  Field,
  FormDialog,
  IconButton,
  Loaded,
  PagedList,
  PageHeader,
  Table,
  TextInput,
  toast,
  useSearch,
  type ChangeDialogProps,
  type Column,
} from '../../../ui';
import { useGet, usePaged } from '../../../ui/hooks';
import { refuseIfTaken } from '../creation';
import { Cell, CellInput, cellToStore } from './Cell';
import { ListDialog } from './ListDialog';
import { t } from './texts';
import './lists.css';

function RowDialog(props: ChangeDialogProps & { list: DataList; row?: ListRow }) {
  const { list, row } = props;
  const [key, setKey] = useState(row?.key ?? '');
  const [edits, setEdits] = useState(new Map<string, string>());
  async function save() {
    const route = path`/lists/${list.id}/rows/${key.trim()}`;
    if (!row) await refuseIfTaken(route, key.trim());
    // What somebody else has changed in other columns meanwhile stays.
    const present = row && (await api.get<ListRow>(route));
    const edited = list.columns
      .filter(({ id }) => edits.has(id))
      .map((column) => [column.id, cellToStore(column, edits.get(column.id) ?? '')] as const);
    await api.put(route, { ...present?.values, ...Object.fromEntries(edited) });
    toast(common('saved'));
    props.onChange();
  }
  return (
    <FormDialog
      title={row?.label ?? t('addRow')}
      submitLabel={common('save')}
      onSubmit={save}
      onClose={props.onClose}
    >
      <Field label={t('key')} isRequired>
        <TextInput required disabled={Boolean(row)} value={key} onValue={setKey} />
      </Field>
      {list.columns.map((column) => (
        <CellInput
          key={column.id}
          column={column}
          value={edits.get(column.id) ?? spelt(row?.values[column.id])}
          onValue={(text) => setEdits(new Map(edits).set(column.id, text))}
        />
      ))}
    </FormDialog>
  );
}

type Asking = { for: 'columns' } | { for: 'row'; row?: ListRow } | { for: 'delete'; row: ListRow };

function Rows({ list, onChange }: { list: DataList; onChange: () => void }) {
  const { q, searchBox } = useSearch();
  const rows = usePaged<ListRow>(path`/lists/${list.id}/rows`, { q });
  const [asking, ask] = useState<Asking>();
  const close = () => ask(undefined);
  function refresh() {
    rows.reload();
    onChange();
  }
  const columns: Column<ListRow>[] = [
    { title: t('key'), cell: ({ key }) => <div class="typed list-key">{key}</div> },
    ...list.columns.map((column) => ({
      title: columnTitle(column),
      isRight: column.type === 'number',
      cell: ({ values }: ListRow) => <Cell column={column} value={values[column.id]} />,
    })),
    buttonsColumn((row) => (
      <>
        <IconButton icon={Pencil} label={common('edit')} onClick={() => ask({ for: 'row', row })} />
        <IconButton
          icon={Trash2}
          label={common('delete')}
          onClick={() => ask({ for: 'delete', row })}
        />
      </>
    )),
  ];
  const empty = <Empty icon={List} title={t('noRows')} hint={t('noRowsHint')} />;
  return (
    <>
      <PageHeader
        title={list.name}
        subtitle={t('rowCount', { count: list.rowCount })}
        backTo="/lists"
      >
        <Button icon={Columns3} onClick={() => ask({ for: 'columns' })}>
          {t('editColumns')}
        </Button>
        <ButtonLink icon={FileUp} to={path`/lists/${list.id}/import`}>
          {t('import')}
        </ButtonLink>
        <Button kind="primary" icon={Plus} onClick={() => ask({ for: 'row' })}>
          {t('addRow')}
        </Button>
      </PageHeader>
      <Card isFlush>
        <div class="toolbar">{searchBox}</div>
        <PagedList from={rows} isFiltered={q !== ''} empty={empty}>
          {(items) => <Table columns={columns} rows={items} keyOf={({ key }) => key} />}
        </PagedList>
      </Card>
      {asking?.for === 'columns' && <ListDialog list={list} onSaved={refresh} onClose={close} />}
      {asking?.for === 'row' && (
        <RowDialog list={list} row={asking.row} onChange={refresh} onClose={close} />
      )}
      {asking?.for === 'delete' && (
        <DeleteDialog
          title={t('deleteList', { name: asking.row.label })}
          onDelete={() => api.delete(path`/lists/${list.id}/rows/${asking.row.key}`).then(refresh)}
          onClose={close}
        >
          {t('deleteRowHint')}
        </DeleteDialog>
      )}
    </>
  );
}

export default function ListPage({ params: { id = '' } }: PageProps) {
  const list = useGet<DataList>(path`/lists/${id}`);
  return <Loaded from={list}>{(data) => <Rows list={data} onChange={list.reload} />}</Loaded>;
}
