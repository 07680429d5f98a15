import { Pencil, Trash2, Unlink } from 'lucide-preact';
import { useState } from 'preact/hooks';
import { PeoplePicker } from '../../../domain/people/pickers';
import { api, path } from '../../../lib/api/client';
import { ApiError } from '../../../lib/api/error';
import type { DeliveryTrial, Provider, ProviderKind } from '../../../lib/api/types';
import { common } from '../../../lib/i18n/common';
import {
  Button,
  Card,
  DeleteDialog,
  ErrorNotice,
  Facts,
  Field,
  FormDialog,
  Menu,
  Notice,
  Time,
  toast,
  type ChangeDialogProps,
} from '../../../ui';
import { useAction } from '../../../ui/hooks';
import { SyncOutcome } from './SyncOutcome';
import { scheduleLabel, t } from './texts';

function UnlinkDialog({ route, onChange, onClose }: ChangeDialogProps & { route: string }) {
  const [chosen, setChosen] = useState<string[]>([]);
  return (
    <FormDialog
      title={t('unlink')}
      canSubmit={chosen.length > 0}
      onSubmit={() => api.delete(route + path`/links/${chosen.join()}`).then(onChange)}
      onClose={onClose}
    >
      <Field label={t('account')} hint={t('unlinkHint')} isGroup>
        <PeoplePicker label={t('account')} offersLeavers value={chosen} onValue={setChosen} />
      </Field>
    </FormDialog>
  );
}

interface Props {
  provider: Provider;
  kind: ProviderKind;
  onEdit: () => void;
  onChange: () => void;
}

export function ProviderCard({ provider, kind, onEdit, onChange }: Props) {
  const { name, syncing, lastSync, nextSyncAt } = provider;
  const route = path`/providers/${provider.id}`;
  const [asking, setAsking] = useState<'unlink' | 'delete'>();
  const close = () => setAsking(undefined);
  const test = useAction(
    async () => {
      const { error } = await api.ask<DeliveryTrial>(`${route}/test`);
      if (error) throw ApiError.of(error.message, error.hint);
      toast(t('testPassed'));
    },
    { showsError: true },
  );
  const sync = useAction((order: object) => api.post(`${route}/sync`, order).then(onChange));
  const menu = (
    <Menu
      items={[
        { label: common('edit'), icon: Pencil, onSelect: onEdit },
        { label: t('unlink'), icon: Unlink, onSelect: () => setAsking('unlink') },
        {
          label: common('delete'),
          icon: Trash2,
          isDanger: true,
          onSelect: () => setAsking('delete'),
        },
      ]}
    />
  );
  return (
    <Card title={name} actions={menu}>
      <div class="stack">
        <Facts
          facts={[
            [t('kind'), kind.label],
            [t('signIn'), kind.signsOn && t(provider.signsOn ? 'on' : 'off')],
            [t('notices'), kind.sendsNotices && t(provider.sendsNotices ? 'on' : 'off')],
            [t('linked'), provider.linked],
            [t('schedule'), kind.syncs && scheduleLabel(provider.syncHours)],
            [t('next'), nextSyncAt && <Time at={nextSyncAt} />],
          ]}
        />
        <div class="row">
          <Button isBusy={test.isBusy} onClick={() => test.run()}>
            {t('test')}
          </Button>
          {kind.syncs && (
            <>
              <Button disabled={syncing} onClick={() => sync.run({ dryRun: true })}>
                {t('dryRun')}
              </Button>
              <Button disabled={syncing} onClick={() => sync.run({})}>
                {t('sync')}
              </Button>
            </>
          )}
        </div>
        <ErrorNotice error={test.error} />
        {syncing && <Notice title={t('syncing')} />}
        {!syncing && lastSync && (
          <SyncOutcome
            report={lastSync}
            onConfirm={() => sync.run({ confirmedLeavers: lastSync.left })}
          />
        )}
      </div>
      {asking === 'unlink' && <UnlinkDialog route={route} onChange={onChange} onClose={close} />}
      {asking === 'delete' && (
        <DeleteDialog
          title={t('deleteTitle', { name })}
          onDelete={() => api.delete(route).then(onChange)}
          onClose={close}
        >
          {t('deleteHint')}
        </DeleteDialog>
      )}
    </Card>
  );
}
