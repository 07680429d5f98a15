import { Plus, X } from 'lucide-preact';
import { useState } from 'preact/hooks';
import { columnTitle } from '../../../domain/lists/lists';
import { api, path } from '../../../lib/api/client';
import type { DataList, ListColumn } from '../../../lib/api/types';
import { common } from '../../../lib/i18n/common';
import { formatList } from '../../../lib/i18n/format';
import { Button, Field, FormDialog, IconButton, Notice, Select, TextInput } from '../../../ui';
import { refuseIfTaken } from '../creation';
import './lists.css';
import { t } from './texts';

const TYPES = ['text', 'number', 'date', 'boolean', 'person'] as const;

interface Draft extends ListColumn {
  name: string;
  /** Formulas may name it, so its id stays. */
  isStored?: boolean;
}

/** A name that a formula can spell with no quotes. */
const idOf = ({ id, name }: Draft) =>
  id.trim() ||
  name
    .trim()
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, '_')
    .replace(/^(?=\d)/, '_');

function ColumnInputs(props: { column: Draft; onValue: (...columns: Draft[]) => void }) {
  const { column, onValue } = props;
  return (
    <div class="list-column">
      <Field label={t('columnName')}>
        <TextInput required value={column.name} onValue={(name) => onValue({ ...column, name })} />
      </Field>
      <Field label={t('columnId')}>
        <TextInput
          disabled={column.isStored}
          placeholder={idOf(column)}
          value={column.id}
          onValue={(id) => onValue({ ...column, id })}
        />
      </Field>
      <Field label={t('columnType')}>
        <Select
          options={TYPES.map((value) => ({ value, label: t(value) }))}
          value={column.type}
          onValue={(type) => onValue({ ...column, type })}
        />
      </Field>
      <IconButton
        icon={X}
        label={common('removeItem', { name: column.name })}
        onClick={() => onValue()}
      />
    </div>
  );
}

interface Props {
  list?: DataList;
  onSaved: (id: string) => void;
  onClose: () => void;
}

export function ListDialog({ list, onSaved, onClose }: Props) {
  const [id, setId] = useState(list?.id ?? '');
  const [name, setName] = useState(list?.name ?? '');
  const [columns, setColumns] = useState<Draft[]>(
    list?.columns.map((each) => ({ ...each, name: columnTitle(each), isStored: true })) ?? [
      { id: 'name', name: common('name'), type: 'text' },
    ],
  );
  const dropped = (list?.rowCount ? list.columns : []).filter(
    (stored) => !columns.some((each) => idOf(each) === stored.id),
  );
  async function save() {
    const route = path`/lists/${id.trim()}`;
    if (!list) await refuseIfTaken(route, id.trim());
    await api.put(route, {
      name,
      columns: columns.map((each) => ({ id: idOf(each), type: each.type, name: each.name.trim() })),
    });
    onSaved(id.trim());
  }
  return (
    <FormDialog
      isWide
      title={list?.name ?? t('addList')}
      submitLabel={common('save')}
      onSubmit={save}
      onClose={onClose}
    >
      <Field label={common('name')} isRequired>
        <TextInput required value={name} onValue={setName} />
      </Field>
      <Field label={t('listId')} hint={list ? undefined : t('listIdHint')} isRequired>
        <TextInput required disabled={Boolean(list)} value={id} onValue={setId} />
      </Field>
      <h3>{t('columns')}</h3>
      <small class="muted">{t('columnsHint')}</small>
      {columns.map((column, index) => (
        <ColumnInputs
          key={index}
          column={column}
          onValue={(...others) =>
            setColumns(columns.flatMap((each, at) => (at === index ? others : each)))
          }
        />
      ))}
      <div>
        <Button
          isSmall
          icon={Plus}
          onClick={() => setColumns([...columns, { id: '', name: '', type: 'text' }])}
        >
          {t('addColumn')}
        </Button>
      </div>
      {dropped.length > 0 && (
        <Notice tone="warning">
          {t('dropsValues', { columns: formatList(dropped.map(columnTitle)) })}
        </Notice>
      )}
    </FormDialog>
  );
}
