/** Where a request or a trial run stands, on the step list of its model. */
import { withoutExpressions } from '../../lib/i18n/format';
import { defineTexts } from '../../lib/i18n/texts';
import type { Tone } from '../../ui';
import type { Moddle } from '../diagram/bpmn';
import { isEnd, type Item, type Sequence } from '../diagram/stepList';
import { GroupNames } from '../people/GroupNames';
import { People } from '../people/Person';
import { STEP_ICONS, stepKindName, stepKindOf } from './kinds';
import { branchTitle, StepTree } from './StepTree';

const t = defineTexts({
  active: ['Now', '进行中'],
  passed: ['Done', '已完成'],
  undoing: ['Being undone', '正在撤销'],
  undone: ['Undone', '已撤销'],
  refused: ['Refused', '已拒绝'],
  idle: ['To come', '未开始'],
  notTaken: ['Not taken', '未经过'],
});

const TONES = {
  active: 'info',
  passed: 'success',
  undoing: 'warning',
  undone: 'neutral',
  refused: 'danger',
  idle: 'neutral',
} satisfies Record<string, Tone>;

export type StepState = keyof typeof TONES;

export interface Party {
  people: string[];
  groups: string[];
}

interface Props {
  list: Sequence;
  /** Activity ids. */
  active: readonly string[];
  passed: readonly string[];
  /** Those of `passed` whose handlers are due, and those whose handlers have run. */
  undoing?: readonly string[];
  undone?: readonly string[];
  refusedAt?: string;
  /** Who is being asked, has decided, or will be asked. */
  partiesAt: (node: Moddle, state: StepState) => Party[];
}

const nameOf = (element: Moddle) => withoutExpressions(element.name?.trim() ?? '');

export function StepProgress(props: Props) {
  const { list, active, passed, undoing, undone, refusedAt, partiesAt } = props;
  function stateOf({ id }: Moddle): StepState {
    if (active.includes(id)) return 'active';
    if (id === refusedAt) return 'refused';
    if (!passed.includes(id)) return 'idle';
    if (undoing?.includes(id)) return 'undoing';
    return undone?.includes(id) ? 'undone' : 'passed';
  }
  const isReached = (node: Moddle) => stateOf(node) !== 'idle';
  const hasBegun = ({ items: [first] }: Sequence) => !!first && isReached(first.node);

  /** Undefined where that cannot be told: an empty branch leaves no trace of its own. */
  function wasTaken({ node, branches = [] }: Item, branch: Sequence) {
    if (!isReached(node)) return undefined;
    if (stepKindOf(node) === 'parallel') return true;
    if (branch.items.length > 0) return hasBegun(branch);
    if (branches.some(hasBegun)) return node.$type === 'bpmn:ExclusiveGateway' ? false : undefined;
    return branches.filter(({ items }) => items.length === 0).length === 1 || undefined;
  }

  function card(item: Item) {
    const { node } = item;
    const [kind, state] = [stepKindOf(node), stateOf(node)];
    const Icon = STEP_ICONS[kind];
    const isPill = isEnd(item) || !!item.branches;
    const parties = partiesAt(node, state);
    const people = [...new Set(parties.flatMap((each) => each.people))];
    const groups = [...new Set(parties.flatMap((each) => each.groups))];
    const hasParties = people.length + groups.length > 0;
    return (
      <div
        class={`step-card tone-${TONES[state]} ${isPill ? 'is-pill' : ''}`}
        aria-current={state === 'active' ? 'step' : undefined}
      >
        <div class="step-title">
          <Icon />
          <span>{nameOf(node) || stepKindName(kind)}</span>
          {!isPill && (state !== 'idle' || hasParties) && <small>{t(state)}</small>}
        </div>
        {hasParties && (
          <div class="step-body">
            {people.length > 0 && <People ids={people} />}
            <GroupNames ids={groups} />
          </div>
        )}
      </div>
    );
  }

  function branchHead(fork: Item, branch: Sequence) {
    const isTaken = wasTaken(fork, branch);
    return (
      <div class={`step-card is-branch tone-${isTaken ? 'success' : 'neutral'}`}>
        <div class="step-title">
          <span>{nameOf(branch.head) || branchTitle(fork, branch)}</span>
          {isTaken === false && <small>{t('notTaken')}</small>}
        </div>
      </div>
    );
  }

  return (
    <div class="step-progress" tabIndex={0}>
      <StepTree list={list} card={card} branchHead={branchHead} />
    </div>
  );
}

interface OpenTask {
  activityId: string;
  assignee?: string | null;
  candidateUsers: string[];
  candidateGroups: string[];
}

export const askedAt = (tasks: readonly OpenTask[], { id }: Moddle): Party[] =>
  tasks
    .filter(({ activityId }) => activityId === id)
    .map(({ assignee, candidateUsers: people, candidateGroups: groups }) =>
      assignee ? { people: [assignee], groups: [] } : { people, groups },
    );
