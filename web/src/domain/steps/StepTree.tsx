/** The lines and columns of a step list. Its users draw the cards. */
import type { ComponentChildren } from 'preact';
import { defineTexts } from '../../lib/i18n/texts';
import { goesOn, isDefault, isEnd, type Item, type Sequence } from '../diagram/stepList';
import { stepKindOf } from './kinds';
import './steps.css';

const t = defineTexts({
  conditions: ['Condition {number}', '条件 {number}'],
  parallel: ['Branch {number}', '分支 {number}'],
  otherwise: ['Otherwise', '其他情况'],
});

export function branchTitle(fork: Item, branch: Sequence): string {
  if (isDefault(fork, branch)) return t('otherwise');
  const number = (fork.branches ?? []).indexOf(branch) + 1;
  return t(stepKindOf(fork.node) === 'parallel' ? 'parallel' : 'conditions', { number });
}

export interface TreeParts {
  /** Of a step, or above a fork's branches. */
  card: (item: Item, within: Sequence) => ComponentChildren;
  branchHead: (fork: Item, branch: Sequence) => ComponentChildren;
  /** On the line before the item of that index. */
  gap?: (within: Sequence, index: number) => ComponentChildren;
}

function Steps({ sequence, parts }: { sequence: Sequence; parts: TreeParts }) {
  const gap = (index: number) => <div class="step-gap">{parts.gap?.(sequence, index)}</div>;
  return (
    <>
      {sequence.items.map((item, index) => (
        <div key={item.node} class={isEnd(item) ? 'step is-last' : 'step'}>
          {gap(index)}
          {parts.card(item, sequence)}
          {item.branches && (
            <div class={item.branches.some(goesOn) ? 'step-branches' : 'step-branches is-last'}>
              {item.branches.map((branch) => (
                <div
                  key={branch.head}
                  class={goesOn(branch) ? 'step-branch' : 'step-branch is-last'}
                  role="group"
                  aria-label={branchTitle(item, branch)}
                >
                  {parts.branchHead(item, branch)}
                  <Steps sequence={branch} parts={parts} />
                </div>
              ))}
            </div>
          )}
        </div>
      ))}
      {goesOn(sequence) && gap(sequence.items.length)}
    </>
  );
}

export function StepTree({ list, ...parts }: TreeParts & { list: Sequence }) {
  return (
    <div class="step-tree">
      {parts.card({ node: list.head }, list)}
      <Steps sequence={list} parts={parts} />
    </div>
  );
}
