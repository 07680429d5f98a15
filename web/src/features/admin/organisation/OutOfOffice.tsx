import { Plane } from 'lucide-preact';
import { useState } from 'preact/hooks';
import { changesOf } from '../changes';
import { api } from '../../../lib/api/client';
import { useAction } from '../../../ui/hooks';
import { common } from '../../../lib/i18n/common';
import { defineTexts } from '../../../lib/i18n/texts';
import { Person } from '../../../domain/people/Person';
import { Button, Card, Facts, FormDialog, toast } from '../../../ui';
import {
  AbsenceBadge,
  absenceText,
  describePeriod,
  NO_ABSENCE,
  useAbsenceFields,
  type Absence,
} from './absence';

const t = defineTexts({
  outOfOffice: ['Out of office', '外出代理'],
  outOfOfficeHint: [
    'While you are away, your new tasks go to your substitute. Those that you have already stay with you.',
    '外出期间，新任务将交给代理人处理；已在您待办中的任务不受影响。',
  ],
  nameSubstitute: ['Name a substitute', '设置代理人'],
  period: ['Period', '代理期间'],
});

interface Props {
  account: Absence & { id: string };
  onChange: () => void;
}

function AbsenceDialog({ account, onChange, onClose }: Props & { onClose: () => void }) {
  const { absence, fields } = useAbsenceFields(account, account.id);
  return (
    <FormDialog
      title={t('outOfOffice')}
      submitLabel={common('save')}
      canSubmit={absence.substitute != null}
      onSubmit={() =>
        api.patch('/me', changesOf(account.substitute ? account : {}, absence)).then(onChange)
      }
      onClose={onClose}
    >
      {fields}
    </FormDialog>
  );
}

export function OutOfOffice({ account, onChange }: Props) {
  const [isEditing, setEditing] = useState(false);
  const end = useAction(async () => {
    await api.patch('/me', NO_ABSENCE);
    toast(absenceText('ended'));
    onChange();
  });
  const buttons = (
    <>
      {account.substitute && (
        <Button isBusy={end.isBusy} onClick={() => end.run()}>
          {absenceText('end')}
        </Button>
      )}
      <Button kind="primary" icon={Plane} onClick={() => setEditing(true)}>
        {account.substitute ? common('edit') : t('nameSubstitute')}
      </Button>
    </>
  );
  const period = (
    <span class="row">
      {describePeriod(account)}
      <AbsenceBadge absence={account} />
    </span>
  );
  return (
    <Card title={t('outOfOffice')} actions={buttons}>
      <div class="stack">
        <p class="muted">{t('outOfOfficeHint')}</p>
        {account.substitute && (
          <Facts
            facts={[
              [absenceText('substitute'), <Person key="substitute" id={account.substitute} />],
              [t('period'), period],
            ]}
          />
        )}
      </div>
      {isEditing && <AbsenceDialog {...{ account, onChange }} onClose={() => setEditing(false)} />}
    </Card>
  );
}
