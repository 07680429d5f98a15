import { Trash2 } from 'lucide-preact';
import { useState } from 'preact/hooks';
import { Person } from '../../../domain/people/Person';
import { api, path } from '../../../lib/api/client';
import type { CallReplacement } from '../../../lib/api/types';
import { common } from '../../../lib/i18n/common';
import { defineTexts } from '../../../lib/i18n/texts';
import {
  Button,
  buttonsColumn,
  Card,
  DeleteDialog,
  IconButton,
  PagedList,
  Table,
  Time,
} from '../../../ui';
import { usePaged } from '../../../ui/hooks';
import { optionsOf } from '../properties/settings';
import { ReplacementDialog } from './ReplacementDialog';

const t = defineTexts({
  title: ['Replaced calls to Java', '已替换的 Java 调用'],
  call: ['Call', '调用'],
  with: ['Replaced with', '替换为'],
  worker: ['The answer of a worker with the topic “{topic}”', '主题为“{topic}”的工作者的结果'],
  savedBy: ['Saved by', '保存人'],
  savedAt: ['Saved', '保存时间'],
  delete: ['Delete the replacement', '删除替换'],
  question: [
    'Files that are imported from now on will have {call} marked again. Those that have been saved or published with the replacement keep it.',
    '今后导入的文件会重新标出 {call}。已带着该替换保存或发布的文件不受影响。',
  ],
});

const ALL_WAYS = ['formula', 'feel', 'rule', 'worker'];

function summary({ rule, formula, worker }: CallReplacement) {
  if (rule) return optionsOf('bf:approvers', [rule.approvers])[0]?.label;
  return worker ? t('worker', { topic: worker.topic }) : <code>{formula}</code>;
}

/** It is shown once there is any. */
export function ReplacementList() {
  const replacements = usePaged<CallReplacement>('/call-replacements');
  const [edited, setEdited] = useState<CallReplacement>();
  const [doomed, setDoomed] = useState<CallReplacement>();
  if (!replacements.error && !replacements.data?.length) return null;
  const buttons = (row: CallReplacement) => (
    <>
      <Button isSmall onClick={() => setEdited(row)}>
        {common('edit')}
      </Button>
      <IconButton isSmall icon={Trash2} label={t('delete')} onClick={() => setDoomed(row)} />
    </>
  );
  return (
    <Card title={t('title')} isFlush>
      <PagedList from={replacements} empty={null}>
        {(rows) => (
          <Table
            rows={rows}
            keyOf={({ id }) => id}
            columns={[
              { title: t('call'), cell: ({ call }) => <code class="typed">{call}</code> },
              { title: t('with'), cell: summary },
              { title: t('savedBy'), cell: ({ savedBy }) => savedBy && <Person id={savedBy} /> },
              { title: t('savedAt'), cell: ({ savedAt }) => <Time at={savedAt} isRelative /> },
              buttonsColumn(buttons),
            ]}
          />
        )}
      </PagedList>
      {edited && (
        <ReplacementDialog
          call={{ text: edited.call, ways: ALL_WAYS }}
          present={edited}
          onSaved={replacements.reload}
          onClose={() => setEdited(undefined)}
        />
      )}
      {doomed && (
        <DeleteDialog
          title={t('delete')}
          onDelete={() =>
            api.delete(path`/call-replacements/${doomed.id}`).then(replacements.reload)
          }
          onClose={() => setDoomed(undefined)}
        >
          {t('question', { call: doomed.call })}
        </DeleteDialog>
      )}
    </Card>
  );
}
