import { language } from '../../../lib/i18n/language';
import type { Department } from '../../../lib/api/types';

export interface Branch {
  department: Department;
  depth: number;
  hasChildren: boolean;
}

function childrenByParent(departments: readonly Department[]) {
  const order = new Intl.Collator(language.value, { numeric: true });
  const children = new Map<string | null, Department[]>();
  for (const department of [...departments].sort((a, b) => order.compare(a.name, b.name))) {
    const siblings = children.get(department.parent ?? null) ?? [];
    siblings.push(department);
    children.set(department.parent ?? null, siblings);
  }
  return children;
}

/** The tree from top to bottom, without what lies in a folded department. */
export function branchesOf(
  departments: readonly Department[],
  isFolded: (branch: Branch) => boolean,
): Branch[] {
  const children = childrenByParent(departments);
  const below = (parent: string | null, depth: number): Branch[] =>
    (children.get(parent) ?? [])
      .map((department) => ({ department, depth, hasChildren: children.has(department.id) }))
      .reverse();
  const branches: Branch[] = [];
  const waiting = below(null, 0);
  for (let branch = waiting.pop(); branch; branch = waiting.pop()) {
    branches.push(branch);
    if (!isFolded(branch)) waiting.push(...below(branch.department.id, branch.depth + 1));
  }
  return branches;
}

export function matching(departments: readonly Department[], text: string): Department[] {
  const wanted = text.trim().toLowerCase();
  return departments.filter(({ id, name }) => `${name}\n${id}`.toLowerCase().includes(wanted));
}
