/** Line items: a table where there is room, and else a card for each line. */
import { Plus, Trash2 } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import { stringifyJson } from '../../lib/api/json';
import { Button, IconButton } from '../../ui';
import { blankOf } from './blanks';
import { rowsOf } from './cells';
import { addingLine, removingLine } from './edits';
import { Errors } from './FormField';
import { pasting } from './paste';
import { allPlaces, type Place } from './places';
import { isQuantity, labelOf } from './schema';
import { t } from './texts';

const TABLE_COLUMNS_MAX = 8;

function useIsPhone() {
  const [query] = useState(() => matchMedia('screen and (max-width: 800px)'));
  const [isPhone, setPhone] = useState(query.matches);
  useEffect(() => {
    const follow = () => setPhone(query.matches);
    query.addEventListener('change', follow);
    return () => query.removeEventListener('change', follow);
  }, [query]);
  return isPhone;
}

/** All that a line's drawing depends on, as text. */
function lookOf(line: Place): string {
  const places = [line, ...allPlaces(line)];
  return stringifyJson(
    places.map((each) => [
      each.key,
      each.path,
      each.state,
      each.errors,
      each.isLocked,
      each.isEdited,
      each.value,
      each.computed,
    ]),
  );
}

/** Preact skips what it is given a second time, so a keystroke draws one line and not hundreds. */
function Line(props: { line: Place; layout: string; draw: () => ComponentChildren }) {
  const { line, layout, draw } = props;
  const { component, filling } = line;
  const drawn = useMemo(draw, [
    lookOf(line),
    layout,
    component,
    filling.sheet.base,
    filling.showsErrors,
  ]);
  return <tbody>{drawn}</tbody>;
}

interface LinesProps {
  place: Place;
  drawCell: (cell: Place) => ComponentChildren;
}

export function Lines({ place, drawCell }: LinesProps) {
  const { component, filling, path, label, mayAddLines, state } = place;
  const lines = place.lines().map((line) => ({ line, cells: line.children() }));
  const columns = (component.components ?? [])
    .map((column, at) => {
      const cells = lines.flatMap((line) => line.cells[at] ?? []).filter((cell) => !cell.isHidden);
      return { column, at, cells };
    })
    .filter(
      ({ column, cells }) => cells.length > 0 && (column.type !== 'expression' || column.label),
    );
  const isTable =
    !useIsPhone() &&
    columns.length <= TABLE_COLUMNS_MAX &&
    columns.every(({ column }) => column.key !== undefined);
  const most = Number(state.maxItems ?? component.validate?.maxItems ?? Infinity);
  const isRequired = place.isRequired || (mayAddLines && Boolean(component.validate?.minItems));

  function paste(event: ClipboardEvent, lineAt: number, columnAt: number) {
    const text = event.clipboardData?.getData('text/plain') ?? '';
    const isProse = event.target instanceof HTMLTextAreaElement && !text.includes('\t');
    const rows = isProse ? [] : rowsOf(text);
    if (rows.flat().length < 2) return;
    event.preventDefault();
    event.stopPropagation();
    filling.sheet.change(path, pasting(place, rows, lineAt, columnAt));
  }

  const head = columns.map(({ column, at, cells }) => (
    <th key={at} scope="col" data-kind={column.type} data-quantity={isQuantity(column)}>
      <span class={cells.some((cell) => cell.isRequired) ? 'field-label is-required' : undefined}>
        {cells[0]?.label ?? labelOf(column)}
      </span>
    </th>
  ));
  const drawLine = (line: Place, cells: Place[], index: number) => (
    <>
      <tr>
        <th scope="row">{isTable ? index + 1 : t('rowNumber', { number: index + 1 })}</th>
        {columns.map(({ column, at }) => (
          <td
            key={at}
            data-kind={column.type}
            data-quantity={isQuantity(column)}
            onPaste={(event) => paste(event, index, at)}
          >
            {cells[at]?.isHidden === false && drawCell(cells[at])}
          </td>
        ))}
        {mayAddLines && (
          <td class="line-end">
            <IconButton
              isSmall
              icon={Trash2}
              label={t('removeRow', { number: index + 1 })}
              onClick={() => filling.sheet.change(path, removingLine(index))}
            />
          </td>
        )}
      </tr>
      {line.errors.length > 0 && (filling.showsErrors || line.isEdited) && (
        <tr class="line-errors">
          <td colSpan={columns.length + 2}>
            <Errors messages={line.errors} />
          </td>
        </tr>
      )}
    </>
  );
  const layout = [isTable, mayAddLines, ...columns.map(({ at }) => at)].join();
  const body = lines.map(({ line, cells }, index) => (
    <Line
      key={line.identity}
      line={line}
      layout={layout}
      draw={() => drawLine(line, cells, index)}
    />
  ));
  const add = () => filling.sheet.change(path, addingLine(blankOf(component)));
  return (
    <div class="form-lines" role="group" aria-label={label}>
      {label && <span class={isRequired ? 'field-label is-required' : 'field-label'}>{label}</span>}
      {lines.length > 0 && (
        <div class={isTable ? 'lines is-table' : 'lines is-cards'}>
          <table>
            {isTable && (
              <thead>
                <tr>
                  <td />
                  {head}
                  {mayAddLines && <td />}
                </tr>
              </thead>
            )}
            {body}
          </table>
        </div>
      )}
      {lines.length === 0 && !mayAddLines && <span>—</span>}
      {mayAddLines && (
        <div class="row">
          <Button isSmall icon={Plus} disabled={lines.length >= most} onClick={add}>
            {t('addRow')}
          </Button>
          {isTable && lines.length > 0 && <small class="muted">{t('pasteHint')}</small>}
        </div>
      )}
      {filling.showsErrors && <Errors messages={place.errors} />}
    </div>
  );
}
