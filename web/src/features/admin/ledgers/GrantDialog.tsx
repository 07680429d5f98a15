import { useState } from 'preact/hooks';
import { digitsOf } from '../../../domain/forms/numbers';
import { DepartmentPicker, PeoplePicker } from '../../../domain/people/pickers';
import { api, path } from '../../../lib/api/client';
import { exactNumber } from '../../../lib/api/json';
import type { LedgerAccount } from '../../../lib/api/types';
import { Field, FormDialog, Select, TextInput, type ChangeDialogProps } from '../../../ui';
import { t } from './texts';

const HOLDERS = ['person', 'department', 'other'] as const;

function AccountChooser({ value, onValue }: { value: string; onValue: (id: string) => void }) {
  const [holder, setHolder] = useState<(typeof HOLDERS)[number]>('person');
  const Picker = holder === 'person' ? PeoplePicker : DepartmentPicker;
  return (
    <>
      <Field label={t('holder')}>
        <Select
          options={HOLDERS.map((each) => ({ value: each, label: t(each) }))}
          value={holder}
          onValue={(chosen) => {
            setHolder(chosen);
            onValue('');
          }}
        />
      </Field>
      <Field label={t('account')} isGroup={holder !== 'other'} isRequired>
        {holder === 'other' ? (
          <TextInput required value={value} onValue={onValue} />
        ) : (
          <Picker
            label={t('account')}
            value={value ? [value] : []}
            onValue={([id = '']) => onValue(id)}
          />
        )}
      </Field>
    </>
  );
}

interface Props extends ChangeDialogProps {
  ledger: string;
  to?: LedgerAccount;
}

export function GrantDialog({ ledger, to, onChange, onClose }: Props) {
  const [account, setAccount] = useState(to?.account ?? '');
  const [amount, setAmount] = useState('');
  const [comment, setComment] = useState('');
  const digits = digitsOf(amount);
  async function save() {
    await api.post(path`/ledgers/${ledger}/entries`, {
      account: account.trim(),
      amount: exactNumber(digits ?? ''),
      comment: comment.trim() || undefined,
    });
    onChange();
  }
  return (
    <FormDialog
      title={to ? `${t('grant')} · ${to.name ?? to.account}` : t('grant')}
      canSubmit={account.trim() !== '' && digits !== undefined}
      onSubmit={save}
      onClose={onClose}
    >
      {!to && <AccountChooser value={account} onValue={setAccount} />}
      <Field label={t('amount')} hint={t('amountHint')} isRequired>
        <TextInput required value={amount} onValue={setAmount} />
      </Field>
      <Field label={t('comment')}>
        <TextInput value={comment} onValue={setComment} />
      </Field>
    </FormDialog>
  );
}
