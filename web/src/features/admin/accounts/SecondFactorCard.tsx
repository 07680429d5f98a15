import { ShieldCheck } from 'lucide-preact';
import { useState } from 'preact/hooks';
import { CodeField, giveCode, NewSecondFactor } from '../../../domain/session/credentials';
import { api } from '../../../lib/api/client';
import type { Reply } from '../../../lib/api/types';
import { Badge, Button, Card, FormDialog, type ChangeDialogProps } from '../../../ui';
import { useGet } from '../../../ui/hooks';
import { t } from './texts';

type Factor = Reply<'/me/second-factor'>;

function SwitchDialog({ isOn, isRequired, onChange, onClose }: Factor & ChangeDialogProps) {
  const [code, setCode] = useState('');
  const save = () => (isOn ? api.ask('/me/second-factor/remove', { code }) : giveCode(code));
  return (
    <FormDialog
      title={t('twoStep')}
      submitLabel={t(isOn ? 'turnOff' : 'turnOn')}
      onSubmit={() => save().then(onChange)}
      onClose={onClose}
    >
      {isOn ? isRequired && <p>{t('setUpAgain')}</p> : <NewSecondFactor />}
      <CodeField value={code} onValue={setCode} />
    </FormDialog>
  );
}

export function SecondFactorCard() {
  const { data: factor, reload } = useGet<Factor>('/me/second-factor');
  const [switching, setSwitching] = useState<Factor>();
  if (!factor) return null;
  const button = (
    <Button icon={ShieldCheck} onClick={() => setSwitching(factor)}>
      {t(factor.isOn ? 'turnOff' : 'turnOn')}
    </Button>
  );
  return (
    <Card title={t('twoStep')} actions={button}>
      <div class="row">
        <Badge tone={factor.isOn ? 'success' : 'neutral'}>{t(factor.isOn ? 'on' : 'off')}</Badge>
        <span class="muted">{t('twoStepHint')}</span>
      </div>
      {switching && (
        <SwitchDialog {...switching} onChange={reload} onClose={() => setSwitching(undefined)} />
      )}
    </Card>
  );
}
