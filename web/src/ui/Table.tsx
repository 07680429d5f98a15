import type { ComponentChildren } from 'preact';
import { Card } from './layout';
import { PagedList, type PagedListProps } from './states';

export interface Column<Row> {
  title: string;
  cell: (row: Row) => ComponentChildren;
  /** For numbers and buttons. */
  isRight?: boolean;
}

export const buttonsColumn = <Row,>(buttons: Column<Row>['cell']): Column<Row> => ({
  title: '',
  isRight: true,
  cell: (row) => <div class="row-buttons">{buttons(row)}</div>,
});

interface TableProps<Row> {
  columns: readonly Column<Row>[];
  rows: readonly Row[];
  keyOf: (row: Row) => string | number;
}

/** On a phone, each row becomes a small card. */
export function Table<Row>({ columns, rows, keyOf }: TableProps<Row>) {
  return (
    <div class="table-box">
      <table class="table">
        <thead>
          <tr>
            {columns.map(({ title, isRight }, index) => (
              <th key={index} scope="col" class={isRight ? 'is-right' : undefined}>
                {title}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr key={keyOf(row)}>
              {columns.map(({ title, cell, isRight }, index) => (
                <td key={index} data-title={title} class={isRight ? 'is-right' : undefined}>
                  {cell(row)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

type PagedTableProps<Row> = Omit<PagedListProps<Row>, 'children'> & { columns: Column<Row>[] };

export function PagedTable<Row extends { id: string }>({ columns, ...list }: PagedTableProps<Row>) {
  return (
    <Card isFlush>
      <PagedList {...list}>
        {(rows) => <Table columns={columns} rows={rows} keyOf={({ id }) => id} />}
      </PagedList>
    </Card>
  );
}

/** A cell's content, with a smaller line below it. */
export function Noted({
  note,
  children,
}: {
  note?: ComponentChildren;
  children: ComponentChildren;
}) {
  return (
    <div class="noted">
      <span>{children}</span>
      {note && <small class="muted">{note}</small>}
    </div>
  );
}
