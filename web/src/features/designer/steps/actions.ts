/** What can be done to a step list. An action that would leave it broken is not offered. */
import {
  ArrowDown,
  ArrowLeft,
  ArrowRight,
  ArrowUp,
  CopyPlus,
  Move,
  Trash2,
  type LucideIcon,
} from 'lucide-preact';
import type { Moddle } from '../../../domain/diagram/bpmn';
import { isDefault, type Item, type Sequence } from '../../../domain/diagram/stepList';
import { defineTexts } from '../../../lib/i18n/texts';
import type { Editor } from '../../../modeling/editor';
import type { MenuItem } from '../../../ui';
import { Maker, type NewKind } from './creating';
import { inserted, isWhole, moved, removed, withBranches, type Slot } from './edits';
import { writeList } from './writing';

const t = defineTexts({
  up: ['Move up', '上移'],
  down: ['Move down', '下移'],
  left: ['Move left', '左移'],
  right: ['Move right', '右移'],
  elsewhere: ['Move to another place', '移动到其他位置'],
  duplicate: ['Duplicate', '复制'],
  delete: ['Delete', '删除'],
});

const ICONS: Record<Parameters<typeof t>[0], LucideIcon> = {
  up: ArrowUp,
  down: ArrowDown,
  left: ArrowLeft,
  right: ArrowRight,
  elsewhere: Move,
  duplicate: CopyPlus,
  delete: Trash2,
};

const entry = (name: keyof typeof ICONS, onSelect: () => void): MenuItem => ({
  label: t(name),
  icon: ICONS[name],
  isDanger: name === 'delete',
  onSelect,
});

export class ListActions {
  /** `onChanged` gets the element that the designer will want to go on from. */
  constructor(
    private readonly editor: Editor,
    private readonly process: Moddle,
    private readonly list: Sequence,
    private readonly onChanged: (element: Moddle, isNew: boolean) => void,
  ) {}

  private get maker() {
    return new Maker(this.editor, this.process);
  }

  private write(list: Sequence, element: Moddle, isNew = false) {
    writeList(this.editor, this.process, list);
    this.onChanged(element, isNew);
  }

  private offer(name: keyof typeof ICONS, list: Sequence | undefined, element: Moddle) {
    return isWhole(list) ? [entry(name, () => this.write(list, element))] : [];
  }

  private insert(slot: Slot, item: Item) {
    const first = item.node.get('default') ? item.branches?.[0]?.head : undefined;
    this.write(inserted(this.list, slot, item), first ?? item.node, true);
  }

  add(slot: Slot, kind: NewKind) {
    this.insert(slot, this.maker.item(kind));
  }

  /** Undefined where it cannot go. */
  mover(item: Item, slot: Slot) {
    const list = moved(this.list, item, slot);
    return isWhole(list) ? () => this.write(list, item.node) : undefined;
  }

  private insertBranch(fork: Item, index: number, branch: Sequence) {
    const branches = [...(fork.branches ?? [])];
    branches.splice(index, 0, branch);
    this.write(withBranches(this.list, fork, branches), branch.head, true);
  }

  /** Undefined where every branch ends, so that a new one would lead nowhere. */
  branchAdder(fork: Item) {
    const { branches = [] } = fork;
    const empty = { head: fork.node, items: [] };
    if (!isWhole(withBranches(this.list, fork, [...branches, empty]))) return undefined;
    const index = branches.filter((each) => !isDefault(fork, each)).length;
    return () => this.insertBranch(fork, index, this.maker.branch());
  }

  ofItem(item: Item, within: Sequence, onPickUp: () => void): MenuItem[] {
    const index = within.items.indexOf(item);
    const without = removed(this.list, item);
    if (index < 0 || !isWhole(without)) return [];
    const to = (place: number) =>
      place < 0 || place > within.items.length
        ? undefined
        : moved(this.list, item, { within, index: place });
    const after = { within, index: index + 1 };
    const duplicate = () => this.insert(after, this.maker.copyOfItem(item));
    return [
      ...this.offer('up', to(index - 1), item.node),
      ...this.offer('down', to(index + 2), item.node),
      entry('elsewhere', onPickUp),
      ...(isWhole(inserted(this.list, after, item)) ? [entry('duplicate', duplicate)] : []),
      ...this.offer('delete', without, within.items[index - 1]?.node ?? within.head),
    ];
  }

  /** The default stays, and stays last: every request needs a way on. */
  ofBranch(fork: Item, branch: Sequence): MenuItem[] {
    const { branches = [] } = fork;
    if (isDefault(fork, branch)) return [];
    const index = branches.indexOf(branch);
    const others = branches.filter((each) => each !== branch);
    const to = (place: number) => {
      const neighbour = branches[place];
      if (!neighbour || isDefault(fork, neighbour)) return undefined;
      const order = [...others.slice(0, place), branch, ...others.slice(place)];
      return withBranches(this.list, fork, order);
    };
    const duplicate = () => this.insertBranch(fork, index + 1, this.maker.copyOfBranch(branch));
    const next = others.length > 1 ? fork.node : (others[0]?.items[0]?.node ?? this.list.head);
    return [
      ...this.offer('left', to(index - 1), branch.head),
      ...this.offer('right', to(index + 1), branch.head),
      entry('duplicate', duplicate),
      ...this.offer('delete', withBranches(this.list, fork, others), next),
    ];
  }
}
