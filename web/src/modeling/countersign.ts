/** Countersign presets, and the conditions that stand for them in a model.
 *
 * The engine ends a round early only by its completion condition. So a vote's condition holds as
 * soon as the result is certain: once it is won, and once it can no longer be won. */

const QUORUMS = ['all', 'any', 'majority', 'ratio', 'count'] as const;
export type QuorumKind = (typeof QUORUMS)[number];

export interface Quorum {
  kind: QuorumKind;
  /** A percentage for `ratio`, a number of people for `count`. */
  amount: number;
}

/** '' where the model has none. */
export interface Conditions {
  completion: string;
  pass: string;
}

function outcomes({ kind, amount }: Quorum): { won: string; lost: string } {
  switch (kind) {
    case 'all':
      return { won: 'nrOfApproved == nrOfInstances', lost: 'nrOfRejected > 0' };
    case 'any':
      return { won: 'nrOfApproved > 0', lost: 'nrOfRejected == nrOfInstances' };
    case 'majority':
      return { won: 'nrOfApproved * 2 > nrOfInstances', lost: 'nrOfRejected * 2 >= nrOfInstances' };
    case 'ratio':
      return {
        won: `nrOfApproved * 100 >= nrOfInstances * ${amount}`,
        lost: `(nrOfInstances - nrOfRejected) * 100 < nrOfInstances * ${amount}`,
      };
    case 'count':
      return { won: `nrOfApproved >= ${amount}`, lost: `nrOfInstances - nrOfRejected < ${amount}` };
  }
}

export function conditionsOf(quorum: Quorum, isVote: boolean): Conditions {
  const { won, lost } = outcomes(quorum);
  if (isVote) return { completion: `\${${won} || ${lost}}`, pass: `\${${won}}` };
  return { completion: quorum.kind === 'all' ? '' : `\${${won}}`, pass: '' };
}

const squeezed = (text: string) => text.replace(/\s+/g, '');

/** Undefined for conditions that somebody wrote by hand. */
export function quorumOf(conditions: Conditions, isVote: boolean): Quorum | undefined {
  const amount = Number(/(\d+)\s*}\s*$/.exec(conditions.completion)?.[1] ?? 0);
  return QUORUMS.map((kind) => ({ kind, amount })).find((quorum) => {
    const { completion, pass } = conditionsOf(quorum, isVote);
    return (
      squeezed(completion) === squeezed(conditions.completion) &&
      (!isVote || squeezed(pass) === squeezed(conditions.pass))
    );
  });
}
