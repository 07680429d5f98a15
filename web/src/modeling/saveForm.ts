/** The one way to change the record. Whatever happens to a field, each step keeps the access to it
 * that it had, and what the model says of it follows a new name. */
import { isList } from '../domain/forms/schema';
import { flowElementsOf, is, type Moddle } from '../domain/diagram/bpmn';
import { stringifyJson } from '../lib/api/json';
import {
  accessOf,
  entriesOf,
  formEdits,
  isHiddenWithLines,
  isMarked,
  markStep,
  type Access,
  type Entry,
} from './access';
import { expressionIn, read, readList, write } from './attributes';
import { followFieldsInControls } from './controls';
import type { Editor } from './editor';
import { isApplicants, stepsOf } from './forms';
import { isFeel, mapPaths, withComparedText, withStart } from './formulaText';
import { linesOf, recordFrom, recordOf, type FormRecord, type Place } from './record';
import { followInRepeating } from './repeating';
import { setCondition } from './routes';
import { conditions, type Comparison } from './rules';
import { followInTables } from './tables';
import { operandsOf } from './variables';
import { eventDefinitionOf } from './triggers';

/** Of the variable of a field, or of the stored value of one of its options. */
export interface Renaming {
  what: 'path' | 'option';
  place: Place;
  from: string;
  to: string;
}

const linesAround = (place: Place) => (isList(place.field) ? place : linesOf(place));

/** How an expression in `reader`, or outside the form, may spell a path of the renamed field. */
function spellings({ place }: Renaming, path: string, record: FormRecord, reader?: Place) {
  const lines = linesOf(place)?.path;
  if (!lines) return [path, `parent.${path}`];
  if (!reader || linesAround(reader)?.path !== lines) return [path];
  const column = path.slice(lines.length + 1);
  const isShadowed = record.places.some((each) => each.path === column);
  return [path, `this.${column}`, isShadowed ? `this.${column}` : column];
}

function follower(renaming: Renaming | undefined, record: FormRecord, reader?: Place) {
  if (!renaming) return (text: string) => text;
  const { what, place, from, to } = renaming;
  const spelt = (path: string) => spellings(renaming, path, record, reader);
  if (what === 'option')
    return (text: string) => withComparedText(text, spelt(place.path ?? ''), from, to);
  const [before, after] = [spelt(from), spelt(to)];
  const renamed = (path: string) =>
    before
      .map((start, index) => withStart(path, start, after[index] ?? start))
      .find((each) => each !== path) ?? path;
  return (text: string) => mapPaths(text, renamed);
}

function followInMembers(node: object, follow: (text: string) => string) {
  for (const [name, value] of Object.entries(node) as [string, unknown][]) {
    if (isFeel(value) || (name === 'valuesKey' && typeof value === 'string'))
      Object.assign(node, { [name]: follow(value) });
    else if (typeof value === 'string' && value.includes('{{'))
      Object.assign(node, { [name]: value.replace(/\{\{.*?\}\}/g, follow) });
    else if (typeof value === 'object' && value && name !== 'components')
      followInMembers(value, follow);
  }
}

const KEY = /([{,]\s*[\p{L}_][\p{L}\p{N}_]*\s*:)/u;

function followInSettings(editor: Editor, process: Moddle, follow: (text: string) => string) {
  write(editor, process, { 'bf:title': read(process, 'bf:title').replace(/\{.*?\}/g, follow) });
  for (const draw of editor.extensionsOf(process).filter(({ $type }) => $type === 'bf:Draw'))
    for (const part of ['account', 'amount'])
      if (isFeel(read(draw, part))) editor.set(draw, { [part]: follow(read(draw, part)) });
  for (const node of flowElementsOf(process).filter((each) => is(each, 'FlowNode'))) {
    const settings = ['bf:correlateBy', 'bf:result'];
    if (read(node, 'bf:approvers') === 'field' || isFeel(read(node, 'bf:approverValue')))
      settings.push('bf:approverValue');
    followInRepeating(editor, node, follow);
    const body = read(node, 'bf:body');
    // The keys of a body are the other system's, whatever they are called.
    write(editor, node, {
      'bf:body': body
        .split(KEY)
        .map((part, at) => (at % 2 ? part : follow(part)))
        .join(''),
    });
    for (const setting of settings) write(editor, node, { [setting]: follow(read(node, setting)) });
    const trigger = eventDefinitionOf(node);
    const awaited = expressionIn(trigger, 'condition');
    if (trigger && awaited) editor.setExpression(trigger, 'condition', follow(awaited));
  }
}

function followedRow(row: Comparison, follow: (text: string) => string, renaming?: Renaming) {
  const { what, place, from, to = '' } = renaming ?? {};
  const isOption = what === 'option' && row.field === place?.path && row.value === from;
  const value = row.type === 'field' ? follow(row.value) : row.value;
  return { ...row, field: follow(row.field), value: isOption ? to : value };
}

/** A field is known by its component, wherever that has gone, and else by its name. */
const earlierEntry = (earlier: Entry[], { name, places }: Entry) =>
  earlier.find((each) => each.places.some(({ field }) => field === places[0]?.field)) ??
  earlier.find((each) => each.name === name);

/** Notes the steps' access now, and returns what restores it. */
function keepAccess(editor: Editor, process: Moddle, earlier: Entry[]) {
  const steps = stepsOf(process).map((step) => ({
    step,
    had: new Map(earlier.map((entry) => [entry, accessOf(step, entry)])),
  }));
  return (entries: Entry[]) => {
    const isIn = (list: Entry[], name?: string) => list.some((each) => each.name === name);
    const gone = earlier.map(({ name }) => name).filter((name) => !isIn(entries, name));
    const origins = new Map(entries.map((entry) => [entry, earlierEntry(earlier, entry)]));
    const secret = readList(process, 'bf:hiddenFromReaders');
    const wasSecret = (origin?: Entry) =>
      secret.some((name) => name === origin?.name || name === origin?.lines);
    const stillSecret = entries.filter(
      (entry) => wasSecret(origins.get(entry)) && !secret.includes(entry.lines ?? ''),
    );
    const names = [
      ...secret.filter((name) => !gone.includes(name)),
      ...stillSecret.map(({ name }) => name),
    ];
    if (secret.length > 0)
      write(editor, process, { 'bf:hiddenFromReaders': [...new Set(names)].join(' ') });
    for (const { step, had } of steps) {
      const wanted = (entry: Entry): Access => {
        const origin = origins.get(entry);
        const lines = entries.find(({ name }) => name === entry.lines);
        const ofLines = lines && wanted(lines);
        const isOpen = ofLines
          ? ofLines === 'editable'
          : isApplicants(step) && formEdits(step, entry);
        const access = (origin && had.get(origin)) ?? (isOpen ? 'editable' : 'readOnly');
        const hasLeftHiding = origin && isHiddenWithLines(step, origin) && ofLines !== 'hidden';
        if (access === 'hidden' || hasLeftHiding) return 'hidden';
        if (!isIn(earlier, entry.name) && isMarked(step, entry.name)) return accessOf(step, entry);
        return entry.isComputed || ofLines === 'hidden' ? 'readOnly' : access;
      };
      markStep(editor, step, entries, wanted, gone);
      const watched = readList(step, 'bf:recheck').flatMap((name) => {
        const successor = entries.find((entry) => origins.get(entry)?.name === name);
        return gone.includes(name) ? (successor?.lines ?? successor?.name ?? []) : name;
      });
      if (watched.join() !== readList(step, 'bf:recheck').join())
        write(editor, step, { 'bf:recheck': [...new Set(watched)].join(' ') });
    }
  };
}

/** `change` alters the schemas in place, and says what it has renamed. */
export function changeRecord(
  editor: Editor,
  process: Moddle,
  change: (record: FormRecord) => Renaming | undefined,
) {
  const before = recordOf(editor, process);
  const texts = new Map(before.parts.map((part) => [part, stringifyJson(part.schema)]));
  const earlier = operandsOf(before);
  const restoreAccess = keepAccess(editor, process, entriesOf(before));
  editor.inOneStep(() => {
    const made = change(before);
    const after = recordFrom(before.parts);
    // Where another form still has the old name, the model goes on meaning that one.
    const isKept = made?.what === 'path' && after.places.some(({ path }) => path === made.from);
    const renaming = isKept ? undefined : made;
    const follow = follower(renaming, before);
    for (const place of before.places)
      followInMembers(place.field, follower(renaming, before, place));
    for (const part of after.parts) {
      followInMembers(part.schema, follow);
      if (stringifyJson(part.schema) !== texts.get(part))
        editor.set(part.form, { schema: stringifyJson(part.schema, 2) });
    }
    restoreAccess(entriesOf(after));
    followInSettings(editor, process, follow);
    followFieldsInControls(editor, process, follow);
    if (renaming)
      followInTables(editor, process, (text, input) =>
        renaming.what === 'option' && input && input === renaming.place.path
          ? text.replaceAll(JSON.stringify(renaming.from), () => JSON.stringify(renaming.to))
          : follow(text),
      );
    const operands = operandsOf(after);
    for (const route of flowElementsOf(process)) {
      const text = expressionIn(route, 'conditionExpression');
      const rule = conditions.of(text);
      if (!text) continue;
      if (rule) {
        const comparisons = rule.comparisons.map((row) => followedRow(row, follow, renaming));
        conditions.remember(follow(text), { ...rule, comparisons });
      }
      if (route.name) setCondition(editor, route, follow(text), operands, earlier);
      else editor.setExpression(route, 'conditionExpression', follow(text));
    }
  });
}
