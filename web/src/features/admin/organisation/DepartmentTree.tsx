import { ChevronDown, ChevronRight } from 'lucide-preact';
import { useState } from 'preact/hooks';
import { common } from '../../../lib/i18n/common';
import { Empty, IconButton, SearchBox, toggled } from '../../../ui';
import { branchesOf, matching, type Branch } from './departments';
import type { Department } from '../../../lib/api/types';
import { t } from './departmentTexts';

/** A larger tree begins folded below its top level. */
const UNFOLDED_MAX = 60;
const INDENTS_MAX = 12;

interface Props {
  departments: Department[];
  chosen: string | undefined;
  onChoose: (id: string) => void;
}

export function DepartmentTree({ departments, chosen, onChoose }: Props) {
  const [search, setSearch] = useState('');
  const [flipped, setFlipped] = useState<string[]>([]);
  const isFolded = ({ department, depth }: Branch) =>
    flipped.includes(department.id) !== (depth > 0 && departments.length > UNFOLDED_MAX);
  const flip = (id: string) => setFlipped(toggled(flipped, id, !flipped.includes(id)));
  const branches = search.trim()
    ? matching(departments, search).map((department) => ({
        department,
        depth: 0,
        hasChildren: false,
      }))
    : branchesOf(departments, isFolded);

  function row(branch: Branch) {
    const { id, name, headName, memberCount } = branch.department;
    return (
      <li key={id} style={{ paddingLeft: Math.min(branch.depth, INDENTS_MAX) * 20 }}>
        <span class="department-fold">
          {branch.hasChildren && (
            <IconButton
              isSmall
              icon={isFolded(branch) ? ChevronRight : ChevronDown}
              label={t(isFolded(branch) ? 'unfold' : 'fold', { name })}
              onClick={() => flip(id)}
            />
          )}
        </span>
        <button
          type="button"
          class="department-name"
          aria-current={id === chosen}
          onClick={() => onChoose(id)}
        >
          <span class="grow ellipsis" title={name}>
            {name}
          </span>
          <small class="muted ellipsis department-head">{headName ?? t('noHead')}</small>
          <small class="muted department-count">{t('people', { count: memberCount })}</small>
        </button>
      </li>
    );
  }

  return (
    <>
      <div class="toolbar">
        <SearchBox value={search} onValue={setSearch} placeholder={t('find')} />
      </div>
      {branches.length > 0 ? (
        <ul class="department-tree" aria-label={t('title')}>
          {branches.map(row)}
        </ul>
      ) : (
        <Empty title={common('noMatch')} />
      )}
    </>
  );
}
