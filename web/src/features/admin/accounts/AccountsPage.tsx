import { Ellipsis, Link2, Send, ShieldOff } from 'lucide-preact';
import { useState } from 'preact/hooks';
import { me } from '../../../domain/session/session';
import { api, path } from '../../../lib/api/client';
import { ApiError } from '../../../lib/api/error';
import type { AccountState, Item, Reply } from '../../../lib/api/types';
import { common } from '../../../lib/i18n/common';
import { formatTime } from '../../../lib/i18n/format';
import { useQueryValue } from '../../../lib/router/router';
import {
  Badge,
  buttonsColumn,
  Card,
  Checkbox,
  Empty,
  FormDialog,
  Loaded,
  Menu,
  Noted,
  PagedTable,
  PageHeader,
  Tabs,
  toast,
  useSearch,
  type Column,
  type MenuItem,
} from '../../../ui';
import { useAction, useGet, usePaged } from '../../../ui/hooks';
import { fieldLabel } from '../organisation/fieldLabels';
import { SecretDialog } from '../SecretDialog';
import { Invitations, type AccountCount, type Sending } from './Invitations';
import { t } from './texts';

type Link = Item<'/password-links', 'post'>;

function Policy() {
  const policy = useGet<Reply<'/sign-in-policy'>>('/sign-in-policy');
  const save = useAction(async (adminsNeedSecondFactor: boolean) => {
    await api.put('/sign-in-policy', { adminsNeedSecondFactor });
    toast(common('saved'));
    policy.reload();
  });
  return (
    <Card title={t('twoStep')}>
      <Loaded from={policy}>
        {({ adminsNeedSecondFactor }) => (
          <>
            <Checkbox value={adminsNeedSecondFactor} onValue={save.run}>
              {t('require')}
            </Checkbox>
            <p class="muted">{t('requireHint')}</p>
          </>
        )}
      </Loaded>
    </Card>
  );
}

function State({
  account: { canSignIn, hasSecondFactor, linkExpiresAt },
}: {
  account: AccountState;
}) {
  return (
    <>
      <div class="row">
        <Badge tone={canSignIn ? 'success' : 'warning'}>
          {t(canSignIn ? 'active' : 'waiting')}
        </Badge>
        {hasSecondFactor && <Badge tone="info">{t('twoStep')}</Badge>}
      </div>
      {linkExpiresAt && (
        <small class="muted">{t('linkUntil', { time: formatTime(linkExpiresAt) })}</small>
      )}
    </>
  );
}

export default function AccountsPage() {
  const { q, searchBox } = useSearch();
  const [tab, setTab] = useQueryValue('show', 'everybody');
  const accounts = usePaged<AccountState>('/accounts', {
    q,
    canSignIn: tab === 'waiting' ? false : undefined,
  });
  const count = useGet<AccountCount>('/accounts/count');
  const [link, setLink] = useState<Link>();
  const [removing, setRemoving] = useState<AccountState>();
  const reload = () => {
    accounts.reload();
    count.reload();
  };
  const send = useAction(async ({ id, name }: AccountState) => {
    const { sent } = await api.post<Sending>('/password-links/send', { users: [id] });
    if (sent.length === 0) throw ApiError.of(t('unreachableOne', { name }));
    toast(t('sentOne', { name }));
    reload();
  });
  const show = useAction(async ({ id }: AccountState) => {
    setLink((await api.ask<{ items: Link[] }>('/password-links', { users: [id] })).items[0]);
    reload();
  });

  const itemsFor = (account: AccountState): MenuItem[] => [
    { label: t('sendOne'), icon: Send, onSelect: () => send.run(account) },
    { label: t('showOne'), icon: Link2, onSelect: () => show.run(account) },
    ...(account.hasSecondFactor && account.id !== me().id
      ? [
          {
            label: t('remove'),
            icon: ShieldOff,
            isDanger: true,
            onSelect: () => setRemoving(account),
          },
        ]
      : []),
  ];
  const columns: Column<AccountState>[] = [
    { title: t('person'), cell: ({ id, name }) => <Noted note={id}>{name}</Noted> },
    { title: fieldLabel('department'), cell: ({ departmentName }) => departmentName },
    { title: fieldLabel('email'), cell: ({ email }) => email },
    { title: t('state'), cell: (account) => <State account={account} /> },
    buttonsColumn((account) => (
      <Menu
        items={itemsFor(account)}
        label={t('moreFor', account)}
        buttonClass="button button-quiet"
      >
        <Ellipsis />
      </Menu>
    )),
  ];
  const tabs = (['everybody', 'waiting'] as const).map((value) => ({ value, label: t(value) }));
  return (
    <>
      <PageHeader title={t('title')} subtitle={t('hint')}>
        {searchBox}
      </PageHeader>
      <Card>
        <Loaded from={count}>{(loaded) => <Invitations count={loaded} onChange={reload} />}</Loaded>
      </Card>
      <Policy />
      <Tabs<string> tabs={tabs} value={tab} onValue={setTab} />
      <PagedTable
        from={accounts}
        isFiltered={q !== ''}
        empty={<Empty title={t('nobodyWaits')} />}
        columns={columns}
      />
      {link && (
        <SecretDialog
          title={t('linkFor', link)}
          secret={link.link}
          warning={t('linkWarning', { time: formatTime(link.expiresAt) })}
          onClose={() => setLink(undefined)}
        />
      )}
      {removing && (
        <FormDialog
          title={t('remove')}
          submitKind="danger"
          onSubmit={() => api.delete(path`/users/${removing.id}/second-factor`).then(reload)}
          onClose={() => setRemoving(undefined)}
        >
          <p>{t('removeHint', removing)}</p>
        </FormDialog>
      )}
    </>
  );
}
