/** Its fields are those that the server declares for the kind. */
import { useState } from 'preact/hooks';
import { api, path } from '../../../lib/api/client';
import type { Provider, ProviderSetting, Reply } from '../../../lib/api/types';
import { common } from '../../../lib/i18n/common';
import {
  Checkbox,
  Field,
  FormDialog,
  Select,
  TextArea,
  TextInput,
  toast,
  type ChangeDialogProps,
} from '../../../ui';
import { changesOf } from '../changes';
import { scheduleLabel, t } from './texts';

type Value = string | boolean;

interface SettingProps {
  setting: ProviderSetting;
  value: Value | undefined;
  isKept: boolean;
  onValue: (value: Value) => void;
}

function SettingField({ setting, value, isKept, onValue }: SettingProps) {
  const { type, label, hint, fallback } = setting;
  if (type === 'switch')
    return (
      <Checkbox value={value === true} onValue={onValue}>
        {label}
      </Checkbox>
    );
  const control = {
    value: typeof value === 'string' ? value : '',
    onValue,
    required: setting.required && !isKept,
    placeholder: isKept ? t('secretKept') : (fallback ?? undefined),
    spellcheck: false,
  };
  return (
    <Field label={label} hint={hint ?? undefined} isRequired={control.required}>
      {type === 'lines' && <TextArea {...control} />}
      {type === 'text' && <TextInput {...control} autocomplete="off" />}
      {type === 'secret' && <TextInput {...control} type="password" autocomplete="new-password" />}
    </Field>
  );
}

type Props = ChangeDialogProps & { provider?: Provider; about: Reply<'/providers'> };

export function ProviderDialog({ provider, about, onChange, onClose }: Props) {
  const [kindName, setKindName] = useState(provider?.kind);
  const [typedName, setName] = useState(provider?.name);
  const [typed, setTyped] = useState<Record<string, Value>>({});
  const [signsOn, setSignsOn] = useState(provider?.signsOn ?? true);
  const [sendsNotices, setSendsNotices] = useState(provider?.sendsNotices ?? true);
  const [hours, setHours] = useState(provider?.syncHours ?? 24);
  const kind = about.kinds.find(({ name }) => name === kindName) ?? about.kinds[0];
  if (!kind) return null;
  const uses = {
    name: (typedName ?? kind.label).trim(),
    signsOn: kind.signsOn && signsOn,
    sendsNotices: kind.sendsNotices && sendsNotices,
    syncHours: kind.syncs ? hours : 0,
  };

  const save = async () => {
    const body = provider
      ? { ...changesOf<typeof uses>(provider, uses), settings: typed }
      : { ...uses, kind: kind.name, settings: typed };
    await (provider
      ? api.patch(path`/providers/${provider.id}`, body)
      : api.post('/providers', body));
    toast(common('saved'));
    onChange();
  };
  const fieldOf = (setting: ProviderSetting) => (
    <SettingField
      key={setting.name}
      setting={setting}
      value={typed[setting.name] ?? provider?.settings[setting.name]}
      isKept={!!provider?.secrets.includes(setting.name) && !(setting.name in typed)}
      onValue={(value) => setTyped((before) => ({ ...before, [setting.name]: value }))}
    />
  );
  const advanced = kind.settings.filter((setting) => setting.advanced);
  const schedules = [...new Set([0, 1, 6, 24, hours])];
  return (
    <FormDialog
      title={provider?.name ?? t('add')}
      submitLabel={common('save')}
      isWide
      onSubmit={save}
      onClose={onClose}
    >
      {!provider && (
        <Field label={t('kind')}>
          <Select
            options={about.kinds.map(({ name, label }) => ({ value: name, label }))}
            value={kind.name}
            onValue={(name) => {
              setKindName(name);
              setTyped({});
            }}
          />
        </Field>
      )}
      <Field label={common('name')} hint={t('nameHint')} isRequired>
        <TextInput required value={typedName ?? kind.label} onValue={setName} />
      </Field>
      {kind.redirects && (
        <Field label={t('returnUrl')} hint={t('returnUrlHint')}>
          <input class="input" readOnly value={about.returnUrl} />
        </Field>
      )}
      {kind.settings.filter((setting) => !setting.advanced).map(fieldOf)}
      {kind.signsOn && (
        <Checkbox value={signsOn} onValue={setSignsOn}>
          {t('signsOn')}
        </Checkbox>
      )}
      {kind.sendsNotices && (
        <Checkbox value={sendsNotices} onValue={setSendsNotices}>
          {t('sendsNotices')}
        </Checkbox>
      )}
      {kind.syncs && (
        <Field label={t('schedule')} hint={t('scheduleHint')}>
          <Select
            options={schedules.map((count) => ({ value: `${count}`, label: scheduleLabel(count) }))}
            value={`${hours}`}
            onValue={(count) => setHours(Number(count))}
          />
        </Field>
      )}
      {advanced.length > 0 && (
        <details>
          <summary>{t('advanced')}</summary>
          <div class="stack">{advanced.map(fieldOf)}</div>
        </details>
      )}
    </FormDialog>
  );
}
