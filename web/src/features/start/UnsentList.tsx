import { useState } from 'preact/hooks';
import { discardUnsent, reopenUnsent, unsentSettled } from '../../domain/request/unsent';
import { getAll } from '../../lib/api/client';
import type { UnsentSummary } from '../../lib/api/types';
import { defineTexts } from '../../lib/i18n/texts';
import { Button, buttonsColumn, Card, FormDialog, Noted, Table, Time, type Column } from '../../ui';
import { useAction, useLoad } from '../../ui/hooks';

const t = defineTexts({
  title: ['Not sent yet', '未提交的申请'],
  request: ['Request', '申请'],
  saved: ['Saved', '保存时间'],
  resume: ['Continue', '继续填写'],
  discard: ['Discard', '丢弃'],
  discardTitle: ['Discard this request?', '丢弃这份申请？'],
  discardHint: ['What you have filled in is deleted.', '已填写的内容将被删除。'],
});

export function UnsentList() {
  const { data = [], reload } = useLoad(async () => {
    await unsentSettled();
    const all = await getAll<UnsentSummary>('/unsent-requests');
    return all.sort((one, other) => other.savedAt.localeCompare(one.savedAt));
  }, []);
  const [doomed, setDoomed] = useState<UnsentSummary>();
  const reopen = useAction(reopenUnsent);
  if (data.length === 0) return null;
  const columns: Column<UnsentSummary>[] = [
    {
      title: t('request'),
      cell: ({ key, processName, name }) => <Noted note={name}>{processName ?? key}</Noted>,
    },
    { title: t('saved'), cell: ({ savedAt }) => <Time at={savedAt} isRelative /> },
    buttonsColumn((unsent) => (
      <>
        <Button isSmall onClick={() => reopen.run(unsent)}>
          {t('resume')}
        </Button>
        <Button isSmall kind="quiet" onClick={() => setDoomed(unsent)}>
          {t('discard')}
        </Button>
      </>
    )),
  ];
  return (
    <Card title={t('title')} isFlush>
      <Table columns={columns} rows={data} keyOf={({ id }) => id} />
      {doomed && (
        <FormDialog
          title={t('discardTitle')}
          submitLabel={t('discard')}
          submitKind="danger"
          onSubmit={() => discardUnsent(doomed).then(reload)}
          onClose={() => setDoomed(undefined)}
        >
          <p>{t('discardHint')}</p>
        </FormDialog>
      )}
    </Card>
  );
}
