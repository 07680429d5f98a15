import { FileUp, History, Plus, Wallet } from 'lucide-preact';
import { useState } from 'preact/hooks';
import { amountText, withDecimals } from '../../../domain/forms/numbers';
import { may } from '../../../domain/session/session';
import { path } from '../../../lib/api/client';
import { useNames } from '../../../lib/api/names';
import type { Ledger, LedgerAccount, LedgerEntry } from '../../../lib/api/types';
import type { PageProps } from '../../../lib/router/area';
import { Link } from '../../../lib/router/router';
import {
  Button,
  ButtonLink,
  buttonsColumn,
  Card,
  Dialog,
  Empty,
  IconButton,
  Noted,
  PagedList,
  PagedTable,
  PageHeader,
  Table,
  Time,
  useSearch,
  type Column,
} from '../../../ui';
import { useGet, usePaged } from '../../../ui/hooks';
import { GrantDialog } from './GrantDialog';
import { t } from './texts';

const SUMS = ['granted', 'reserved', 'spent'] as const;

const signed = (text: string) => (text === '0' ? '' : text.replace(/^(?=\d)/, '+'));

function Cause({ entry: { requestId, processName, comment, actor } }: { entry: LedgerEntry }) {
  const { nameOf } = useNames();
  const request = processName ? (
    <Link to={`/requests/${requestId ?? ''}`}>{processName}</Link>
  ) : (
    t('goneRequest')
  );
  return (
    <Noted note={actor && nameOf(actor)}>{requestId ? request : (comment ?? t('grant'))}</Noted>
  );
}

function EntriesDialog(props: { ledger: string; of: LedgerAccount; onClose: () => void }) {
  const { account, name } = props.of;
  const entries = usePaged<LedgerEntry>(path`/ledgers/${props.ledger}/accounts/${account}/entries`);
  const columns: Column<LedgerEntry>[] = [
    { title: t('time'), cell: ({ at }) => <Time at={at} /> },
    { title: t('cause'), cell: (entry) => <Cause entry={entry} /> },
    ...SUMS.map((sum) => ({
      title: t(sum),
      isRight: true,
      cell: (entry: LedgerEntry) => signed(amountText(entry[sum])),
    })),
  ];
  return (
    <Dialog title={name ?? account} isWide onClose={props.onClose}>
      <PagedTable from={entries} empty={null} columns={columns} />
    </Dialog>
  );
}

export default function AccountsPage({ params: { id = '' } }: PageProps) {
  const { q, searchBox } = useSearch();
  const ledger = useGet<Ledger>(path`/ledgers/${id}`).data;
  const accounts = usePaged<LedgerAccount>(path`/ledgers/${id}/accounts`, { q });
  const [granting, setGranting] = useState<{ to?: LedgerAccount }>();
  const [opened, setOpened] = useState<LedgerAccount>();
  // As many for all, so that the digits line up.
  const decimals = (accounts.data ?? [])
    .flatMap((account) => SUMS.map((sum) => account[sum].toString().split('.')[1]?.length ?? 0))
    .reduce((most, count) => Math.max(most, count), 0);
  const columns: Column<LedgerAccount>[] = [
    { title: t('account'), cell: ({ account, name }) => name ?? account },
    ...[...SUMS, 'available' as const].map((sum) => ({
      title: t(sum),
      isRight: true,
      cell: (account: LedgerAccount) => amountText(withDecimals(account[sum].toString(), decimals)),
    })),
    buttonsColumn((account) => (
      <>
        <IconButton icon={History} label={t('entries')} onClick={() => setOpened(account)} />
        {may('manageLedgers') && (
          <IconButton
            icon={Plus}
            label={t('adjust')}
            onClick={() => setGranting({ to: account })}
          />
        )}
      </>
    )),
  ];
  const empty = <Empty icon={Wallet} title={t('noAccounts')} hint={t('noAccountsHint')} />;
  return (
    <>
      <PageHeader title={ledger?.name ?? t('ledgers')} backTo="/admin/ledgers">
        {searchBox}
        {may('manageLedgers') && (
          <ButtonLink icon={FileUp} to={path`/admin/ledgers/${id}/import`}>
            {t('import')}
          </ButtonLink>
        )}
        {may('manageLedgers') && (
          <Button kind="primary" icon={Plus} onClick={() => setGranting({})}>
            {t('grant')}
          </Button>
        )}
      </PageHeader>
      <Card isFlush>
        <PagedList from={accounts} isFiltered={q !== ''} empty={empty}>
          {(rows) => <Table columns={columns} rows={rows} keyOf={({ account }) => account} />}
        </PagedList>
      </Card>
      {granting && (
        <GrantDialog
          ledger={id}
          {...granting}
          onChange={accounts.reload}
          onClose={() => setGranting(undefined)}
        />
      )}
      {opened && <EntriesDialog ledger={id} of={opened} onClose={() => setOpened(undefined)} />}
    </>
  );
}
