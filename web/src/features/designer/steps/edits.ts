/** Changes to a step list. Each gives a new list, and leaves the model to `writeList`. */
import { is } from '../../../domain/diagram/bpmn';
import {
  endsWithin,
  goesOn,
  itemsIn,
  type Item,
  type Sequence,
} from '../../../domain/diagram/stepList';

/** Before the item of that index. */
export interface Slot {
  within: Sequence;
  index: number;
}

/** Innermost first. `change` also gets the sequence as it was. */
function mapItems(list: Sequence, change: (items: Item[], was: Sequence) => Item[]): Sequence {
  const items = list.items.map((item) => ({
    ...item,
    branches: item.branches?.map((branch) => mapItems(branch, change)),
  }));
  return { ...list, items: change(items, list) };
}

const replaced = (list: Sequence, { node }: Item, by: Item[]) =>
  mapItems(list, (items) => items.flatMap((item) => (item.node === node ? by : item)));

export const inserted = (list: Sequence, { within, index }: Slot, item: Item) =>
  mapItems(list, (items, { head }) =>
    head === within.head ? [...items.slice(0, index), item, ...items.slice(index)] : items,
  );

export const removed = (list: Sequence, item: Item) => replaced(list, item, []);

/** Undefined where that is no move: beside the item itself, or into one of its own branches. */
export function moved(list: Sequence, item: Item, slot: Slot): Sequence | undefined {
  const at = slot.within.items.indexOf(item);
  if (at >= 0 && (slot.index === at || slot.index === at + 1)) return undefined;
  const index = at >= 0 && at < slot.index ? slot.index - 1 : slot.index;
  const result = inserted(removed(list, item), { ...slot, index }, item);
  return itemsIn(result).includes(item) ? result : undefined;
}

/** The steps of a last branch take the place of the fork. */
export function withBranches(list: Sequence, fork: Item, branches: Sequence[]) {
  const [only, second] = branches;
  return replaced(list, fork, second ? [{ ...fork, branches }] : (only?.items ?? []));
}

function canBeReached({ head, items }: Sequence): boolean {
  return items.every((item, index) => {
    const { node, branches = [] } = item;
    const mayEnd = index === items.length - 1;
    return (
      (mayEnd || goesOn({ head, items: [item] })) &&
      (is(node, 'ExclusiveGateway') || !endsWithin(item)) &&
      branches.every(canBeReached)
    );
  });
}

/** Only a branch with an end of its own can make a list wrong: by cutting off what follows, or by
 * leaving parallel branches to wait for it. */
export const isWhole = (list: Sequence | undefined): list is Sequence =>
  !!list && !goesOn(list) && canBeReached(list);
