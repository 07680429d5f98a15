import { useState } from 'preact/hooks';
import { defineTexts } from '../../lib/i18n/texts';
import { PeoplePicker } from '../people/pickers';
import { readDraft, saveDraft } from '../session/drafts';
import { Card, Field } from '../../ui';
import { stepName } from './labels';
import type { ApproverChoice, Approvers } from '../../lib/api/types';

const t = defineTexts({
  approvers: ['Choose the approvers', '选择审批人'],
  missing: ['Choose who approves this step.', '请选择此节点的审批人。'],
});

/** The initiator's picks and their card. `check` points out those that are missing. */
export function useApprovers(choices: ApproverChoice[], draft: string) {
  const [changed, setChanged] = useState<Approvers>(() => {
    const kept = Object.entries((readDraft(draft) ?? {}) as Approvers);
    return Object.fromEntries(
      kept.filter(([id]) => choices.some((each) => each.activityId === id)),
    );
  });
  function choose({ activityId }: ApproverChoice, ids: string[]) {
    const chosen = { ...changed, [activityId]: ids };
    setChanged(chosen);
    saveDraft(draft, chosen);
  }
  const [wasTried, setTried] = useState(false);
  const peopleOf = ({ activityId, people }: ApproverChoice) => changed[activityId] ?? people;
  const isMissing = (choice: ApproverChoice) => peopleOf(choice).length === 0;
  function check() {
    setTried(true);
    return !choices.some(isMissing);
  }
  const card = choices.length > 0 && (
    <Card title={t('approvers')}>
      <div class="stack">
        {choices.map((choice) => (
          <Field
            key={choice.activityId}
            label={stepName(choice)}
            error={wasTried && isMissing(choice) ? t('missing') : undefined}
            isGroup
            isRequired
          >
            <PeoplePicker
              label={stepName(choice)}
              isMultiple={choice.multiple}
              value={peopleOf(choice)}
              onValue={(ids) => choose(choice, ids)}
            />
          </Field>
        ))}
      </div>
    </Card>
  );
  return { changed, check, card };
}
