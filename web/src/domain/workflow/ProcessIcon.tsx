import {
  Banknote,
  Briefcase,
  CalendarDays,
  Car,
  Clock,
  FileSignature,
  FileText,
  GraduationCap,
  KeyRound,
  Laptop,
  Package,
  Plane,
  Receipt,
  ShoppingCart,
  Stamp,
  UserPlus,
  Wrench,
} from 'lucide-preact';
import { useEffect } from 'preact/hooks';
import { getAll } from '../../lib/api/client';
import type { Process } from '../../lib/api/types';
import { Store, useStore } from '../../lib/store';
import { colourOf } from '../people/Person';

/** By the word in bf:icon. */
const ICONS = new Map(
  Object.entries({
    calendar: CalendarDays,
    clock: Clock,
    plane: Plane,
    person: UserPlus,
    receipt: Receipt,
    cart: ShoppingCart,
    money: Banknote,
    contract: FileSignature,
    seal: Stamp,
    briefcase: Briefcase,
    car: Car,
    computer: Laptop,
    key: KeyRound,
    parcel: Package,
    training: GraduationCap,
    repair: Wrench,
  }),
);

const startable = new Store<Process[] | undefined>(undefined);

/** A row of a list names only its process's key. The icons of all are fetched once. */
function useIconOf(key: string, isNeeded: boolean) {
  useEffect(() => {
    if (!isNeeded || startable.value) return;
    startable.set([]);
    getAll<Process>('/processes').then(
      (all) => startable.set(all),
      () => undefined,
    );
  }, [isNeeded]);
  return useStore(startable)?.find((process) => process.key === key)?.icon;
}

/** Each process keeps its colour, so that it is known at a glance. */
export function ProcessIcon({ processKey, icon }: { processKey: string; icon?: string | null }) {
  const found = useIconOf(processKey, icon === undefined);
  const Icon = ICONS.get((icon === undefined ? found : icon) ?? '') ?? FileText;
  return (
    <span class={`avatar avatar-square ${colourOf(processKey)}`} aria-hidden="true">
      <Icon />
    </span>
  );
}
