/** Puts rows from a spreadsheet into line items. */
import type { JsonValue } from '../../lib/api/json';
import { dayOfText } from '../../lib/i18n/days';
import { blankOf } from './blanks';
import { changedAt, editingLines, setting, type Change, type Line } from './edits';
import { momentToStore } from './moments';
import { numberToStore } from './numbers';
import type { Place } from './places';
import { bindingOf, holdsSeveral, spelt } from './schema';

/** Text that does not fit its column is kept as it is, so that the server points it out. */
function valueFor(text: string, { component, options }: Place): JsonValue {
  const { type, subtype = 'date', timeSerializingFormat } = component;
  const word = text.trim();
  const option = (name: string) =>
    options?.find(({ label, value }) => label === name || spelt(value) === name)?.value ?? name;
  if (type === 'checkbox' && /^(true|yes|y|1|是|√|✓)$/i.test(word)) return true;
  if (type === 'checkbox' && /^(false|no|n|0|否|)$/i.test(word)) return false;
  if (word === '') return null;
  if (type === 'number') return numberToStore(word.replace(/[¥￥$€£元]/g, ''), component);
  if (holdsSeveral(component)) return word.split(/\s*[,，、;；]\s*/).map(option);
  if (type !== 'datetime') return options ? option(word) : word;
  const [, date = word, hour = '', minute] =
    /^(.*?)[ T]*(\d\d?):([0-5]\d)(?::00)?$/.exec(word) ?? [];
  const time = minute && Number(hour) < 24 ? `${hour.padStart(2, '0')}:${minute}` : '';
  const parts = { date: [dayOfText(date)], time: [time] }[subtype] ?? [dayOfText(date), time];
  return parts.every(Boolean)
    ? momentToStore(parts.join('T'), subtype, timeSerializingFormat)
    : word;
}

/** A name in a spreadsheet does not say which person, department or file is meant. */
const takesText = ({ isLocked, component: { key, type, properties } }: Place) =>
  !isLocked && key && !properties?.picker && type !== 'filepicker' && type !== 'daterange';

/** The cells fill the columns that can be typed into, from the one at `columnAt`. Rows with more
 * cells than that are laid over all the columns, so a sheet may have its own totals. */
export function pasting(list: Place, rows: string[][], lineAt: number, columnAt: number): Change {
  const places = list.lines();
  const columns = (places[lineAt]?.children() ?? [])
    .map((cell, at) => ({ cell, at }))
    .filter(({ cell, at }) => at >= columnAt && cell.label && !cell.isHidden);
  const open = columns.filter(({ cell }) => takesText(cell));
  const targets = rows.some((row) => row.length > open.length) ? columns : open;
  const isHeading = rows[0]?.every((text, at) => text.trim() === targets[at]?.cell.label);

  function filled(line: Line, before: JsonValue | undefined, row: string[], place?: Place): Line {
    const cells = place?.children();
    const edit = targets.reduce((sofar, target, index) => {
      const cell = cells?.[target.at] ?? target.cell;
      const text = row[index];
      if (text === undefined || !takesText(cell)) return sofar;
      const path = bindingOf(cell.component)?.split('.') ?? [];
      return changedAt(before, sofar, path, setting(valueFor(text, cell)));
    }, line.edit);
    return { ...line, edit };
  }

  return editingLines((lines, beginningOf) => {
    const pasted = rows.slice(isHeading ? 1 : 0).flatMap((row, index) => {
      const at = lineAt + index;
      const line = lines[at] ?? (list.mayAddLines && { blank: blankOf(list.component) });
      return line ? [filled(line, beginningOf(line), row, places[at])] : [];
    });
    return [...lines.slice(0, lineAt), ...pasted, ...lines.slice(lineAt + pasted.length)];
  });
}
