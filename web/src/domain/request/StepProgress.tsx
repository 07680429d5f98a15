/** Where a request stands, on the step list of its model. */
import { withoutExpressions } from '../../lib/i18n/format';
import { defineTexts } from '../../lib/i18n/texts';
import type { Tone } from '../../ui';
import type { Moddle } from '../diagram/bpmn';
import { isEnd, type Item, type Sequence } from '../diagram/stepList';
import { GroupNames } from '../people/GroupNames';
import { People } from '../people/Person';
import { STEP_ICONS, stepKindName, stepKindOf } from '../steps/kinds';
import { branchTitle, StepTree } from '../steps/StepTree';
import { decisionLabel } from '../workflow/labels';
import type { RequestRecord } from './load';

const t = defineTexts({
  active: ['Now', '进行中'],
  passed: ['Done', '已完成'],
  ahead: ['To come', '未开始'],
  notTaken: ['Not taken', '未经过'],
});

const TONES = { active: 'info', passed: 'success', idle: 'neutral' } satisfies Record<string, Tone>;

interface Props {
  list: Sequence;
  record: RequestRecord;
  active: string[];
}

const nameOf = (element: Moddle) => withoutExpressions(element.name?.trim() ?? '');

/** Who is being asked, who has decided, or who will be asked. */
function peopleAt({ instance, rounds, progress }: RequestRecord, node: Moddle, isReached: boolean) {
  const here = <Each extends { activityId: string }>(all: Each[] = []) =>
    all.filter(({ activityId }) => activityId === node.id);
  const tasks = here(instance.tasks);
  const ahead = isReached ? [] : here(progress.ahead?.items);
  const decided = isReached && tasks.length === 0 ? here(rounds).at(-1)?.opinions : undefined;
  const people = [
    ...(stepKindOf(node) === 'start' ? [instance.initiator ?? []].flat() : []),
    ...tasks.flatMap(({ assignee, candidateUsers }) => assignee ?? candidateUsers),
    ...(decided ?? []).flatMap(({ user }) => user ?? []),
    ...ahead.flatMap((step) => step.people),
  ];
  const groups = [
    ...tasks.flatMap(({ assignee, candidateGroups }) => (assignee ? [] : candidateGroups)),
    ...ahead.flatMap((step) => step.groups),
  ];
  return { people: [...new Set(people)], groups: [...new Set(groups)] };
}

export function StepProgress({ list, record, active }: Props) {
  const passed = new Set(record.progress.passed);
  const stateOf = ({ id }: Moddle): keyof typeof TONES => {
    if (active.includes(id)) return 'active';
    return passed.has(id) ? 'passed' : 'idle';
  };
  const isReached = (node: Moddle) => stateOf(node) !== 'idle';

  /** An empty branch leaves no trace of its own. */
  function wasTaken({ node, branches = [] }: Item, { items: [first] }: Sequence) {
    if (first) return isReached(first.node);
    const begun = branches.filter(({ items }) => items[0] && isReached(items[0].node));
    const empty = branches.filter(({ items }) => items.length === 0);
    return isReached(node) && begun.length === 0 && empty.length === 1 ? true : undefined;
  }

  function card(item: Item) {
    const { node } = item;
    const [kind, state] = [stepKindOf(node), stateOf(node)];
    const Icon = STEP_ICONS[kind];
    const isPill = isEnd(item) || !!item.branches;
    const decision = record.rounds
      .filter(({ activityId }) => activityId === node.id)
      .at(-1)?.decision;
    const isRefusal = decision === 'refused' && state !== 'active';
    const { people, groups } = peopleAt(record, node, state !== 'idle' || isRefusal);
    const isForeseen = people.length + groups.length > 0;
    const idle = isForeseen ? t('ahead') : '';
    const words = state === 'idle' ? idle : t(state);
    const tone = isRefusal ? 'danger' : TONES[state];
    return (
      <div
        class={`step-card tone-${tone} ${isPill ? 'is-pill' : ''}`}
        aria-current={state === 'active' ? 'step' : undefined}
      >
        <div class="step-title">
          <Icon />
          <span>{nameOf(node) || stepKindName(kind)}</span>
          {!isPill && <small>{isRefusal ? decisionLabel(decision) : words}</small>}
        </div>
        {isForeseen && (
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
    const isParallel = stepKindOf(fork.node) === 'parallel';
    const isPassedBy = !isParallel && isReached(fork.node) && isTaken === false;
    return (
      <div class={`step-card is-branch tone-${isTaken ? 'success' : 'neutral'}`}>
        <div class="step-title">
          <span>{nameOf(branch.head) || branchTitle(fork, branch)}</span>
          {isPassedBy && <small>{t('notTaken')}</small>}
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
