import type { ComponentChildren } from 'preact';

export interface Column<Row> {
  title: string;
  cell: (row: Row) => ComponentChildren;
  /** For numbers and buttons. */
  isRight?: boolean;
}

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
