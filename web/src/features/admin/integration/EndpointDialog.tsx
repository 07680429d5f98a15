import { useState } from 'preact/hooks';
import { changesOf } from '../changes';
import { refuseIfTaken } from '../creation';
import { api, path } from '../../../lib/api/client';
import { ApiError } from '../../../lib/api/error';
import type { Endpoint, Reply } from '../../../lib/api/types';
import { common } from '../../../lib/i18n/common';
import {
  Checkbox,
  Field,
  FormDialog,
  Select,
  TextArea,
  TextInput,
  toast,
  toggled,
} from '../../../ui';
import { eventLabel, t } from './endpointTexts';

const SECOND_MS = 1000;

function readHeaders(text: string): Record<string, string> {
  const lines = text.split('\n').filter((line) => line.trim() !== '');
  return Object.fromEntries(
    lines.map((line) => {
      const [, name, value] = /^\s*(.+?)\s*[:：]\s*(.+?)\s*$/.exec(line) ?? [];
      if (!name || !value) throw ApiError.of(t('headerWrong', { line }));
      return [name, value];
    }),
  );
}

function draftOf(endpoint: Endpoint | undefined, { eventTypes }: Reply<'/integration'>) {
  const events = endpoint?.events ?? [];
  return {
    name: endpoint?.name ?? '',
    broker: endpoint?.broker ?? '',
    url: endpoint?.url ?? '',
    destination: endpoint?.destination ?? '',
    events: events.filter((type) => eventTypes.includes(type)),
    patterns: events.filter((type) => !eventTypes.includes(type)).join(' '),
    setsHeaders: !endpoint?.headerNames.length,
    headers: '',
    seconds: String((endpoint?.timeoutMs ?? 10 * SECOND_MS) / SECOND_MS),
    paused: endpoint?.paused ?? false,
    newSecret: false,
  };
}

type Draft = ReturnType<typeof draftOf>;

function settingsOf(draft: Draft) {
  const { broker, paused, newSecret } = draft;
  const target = broker
    ? { broker, destination: draft.destination.trim() }
    : { url: draft.url.trim() };
  return {
    ...target,
    events: [...draft.events, ...draft.patterns.split(/[\s,，]+/).filter(Boolean)],
    timeoutMs: Math.round(Number(draft.seconds) * SECOND_MS),
    paused,
    newSecret,
  };
}

/** Replacing the headers removes only those that the dialog named. */
function headersOf(draft: Draft, shownNames: string[] = []) {
  if (!draft.broker && !draft.setsHeaders) return undefined;
  const removals = Object.fromEntries(shownNames.map((name) => [name, null]));
  return { ...removals, ...(draft.broker ? {} : readHeaders(draft.headers)) };
}

interface Props {
  endpoint?: Endpoint;
  integration: Reply<'/integration'>;
  onSaved: (endpoint: Endpoint) => void;
  onClose: () => void;
}

export function EndpointDialog({ endpoint, integration, onSaved, onClose }: Props) {
  const [opened] = useState(() => draftOf(endpoint, integration));
  const [draft, setDraft] = useState(opened);
  const bound = <Key extends keyof Draft>(key: Key) => ({
    value: draft[key],
    onValue: (value: Draft[Key]) => setDraft((before) => ({ ...before, [key]: value })),
  });
  async function save() {
    const name = draft.name.trim();
    const route = path`/endpoints/${name}`;
    const headers = headersOf(draft, endpoint?.headerNames);
    if (endpoint) {
      const changes = changesOf(settingsOf(opened), settingsOf(draft));
      onSaved(await api.patch<Endpoint>(route, { ...changes, headers }));
    } else {
      await refuseIfTaken(route, name);
      onSaved(await api.put<Endpoint>(route, { ...settingsOf(draft), headers }));
    }
    toast(common('saved'));
  }
  const brokers = integration.brokers.map(({ name }) => ({ value: name, label: name }));
  const isHttp = draft.broker === '';
  return (
    <FormDialog
      title={endpoint?.name ?? t('add')}
      submitLabel={common('save')}
      isWide
      onSubmit={save}
      onClose={onClose}
    >
      {!endpoint && (
        <Field label={common('name')} hint={t('nameHint')} isRequired>
          <TextInput required {...bound('name')} />
        </Field>
      )}
      {(brokers.length > 0 || !isHttp) && (
        <Field label={t('sendBy')}>
          <Select options={[{ value: '', label: 'HTTP' }, ...brokers]} {...bound('broker')} />
        </Field>
      )}
      <Field label={t(isHttp ? 'url' : 'destination')} isRequired>
        <TextInput required spellcheck={false} {...bound(isHttp ? 'url' : 'destination')} />
      </Field>
      <Field label={t('events')} hint={t('eventsHint')} isGroup>
        <div class="integration-events">
          {integration.eventTypes.map((type) => (
            <Checkbox
              key={type}
              value={draft.events.includes(type)}
              onValue={(isOn) => bound('events').onValue(toggled(draft.events, type, isOn))}
            >
              <span title={type}>{eventLabel(type)}</span>
            </Checkbox>
          ))}
        </div>
      </Field>
      <Field label={t('patterns')} hint={t('patternsHint')}>
        <TextInput spellcheck={false} {...bound('patterns')} />
      </Field>
      {isHttp && endpoint && endpoint.headerNames.length > 0 && (
        <Checkbox {...bound('setsHeaders')}>
          {t('replaceHeaders', { names: endpoint.headerNames.join(', ') })}
        </Checkbox>
      )}
      {isHttp && draft.setsHeaders && (
        <Field label={t('headers')} hint={t('headersHint')}>
          <TextArea rows={2} spellcheck={false} {...bound('headers')} />
        </Field>
      )}
      <Field label={t('timeout')} isRequired>
        <TextInput required type="number" min={0.1} max={120} step="any" {...bound('seconds')} />
      </Field>
      <Checkbox {...bound('paused')}>{t('pause')}</Checkbox>
      {isHttp && endpoint && <Checkbox {...bound('newSecret')}>{t('newSecret')}</Checkbox>}
    </FormDialog>
  );
}
