import { stringifyJson, type JsonValue } from '../../lib/api/json';
import { isEmpty, isObject } from './schema';

/** A line that was added has no `from`, and one that was removed no `to`. */
export interface LineChange {
  /** From 1, in the later list if it is there. */
  number: number;
  from?: JsonValue;
  to?: JsonValue;
}

const cellsOf = (line: JsonValue) =>
  Object.entries(isObject(line) ? line : { line })
    .filter(([, value]) => !isEmpty(value))
    .map((cell) => stringifyJson(cell))
    .sort();

/** The lines that differ. Lines have no ids, so each is paired with an equal one, or else with the
 * one that has most cells in common, or else with the one in its place. */
export function lineChanges(before: JsonValue[], after: JsonValue[]): LineChange[] {
  const [had, has] = [before.map(cellsOf), after.map(cellsOf)];
  const [oldTexts, newTexts] = [had.map(String), has.map(String)];
  const free = new Set(before.keys());
  const partners = new Map<number, number>();
  function pairBy(find: (at: number) => number | undefined) {
    for (const at of after.keys()) {
      const partner = partners.has(at) ? undefined : find(at);
      if (partner !== undefined && free.delete(partner)) partners.set(at, partner);
    }
  }
  function likest(at: number) {
    const cells = new Set(has[at]);
    const shared = (other: number) => had[other]?.filter((cell) => cells.has(cell)).length ?? 0;
    const best = [...free].reduce(
      (most, other) => (shared(other) > shared(most) ? other : most),
      free.has(at) ? at : -1,
    );
    return shared(best) * 2 >= cells.size ? best : undefined;
  }
  pairBy((at) => (oldTexts[at] === newTexts[at] ? at : undefined));
  pairBy((at) => [...free].find((other) => oldTexts[other] === newTexts[at]));
  const same = new Set(partners.keys());
  pairBy(likest);
  pairBy((at) => at);
  const changed = [...after.entries()]
    .filter(([at]) => !same.has(at))
    .map(([at, to]) => ({ number: at + 1, from: before[partners.get(at) ?? -1], to }));
  return [...changed, ...[...free].map((at) => ({ number: at + 1, from: before[at] }))];
}
