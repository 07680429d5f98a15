/** What a command read of lists, ledgers and other requests, as it was then. */
import { isObject } from '../../domain/forms/schema';
import type { Operation } from '../../lib/api/types';
import { defineTexts } from '../../lib/i18n/texts';
import { Facts } from '../../ui';
import { textOf } from '../../domain/forms/words';

const t = defineTexts({
  title: ['What it read ({count})', '读取的数据（{count} 项）'],
  row: ['List {source}, row {key}', '列表 {source} 的 {key}'],
  request: ['Linked request', '关联的申请'],
  balance: ['Ledger {source}, account {key}', '台账 {source} 的账户 {key}'],
  none: ['Not found', '不存在'],
});

type Note = NonNullable<Operation['details']['read']>[number];

function wordsFor({ value }: Note): string {
  if (!isObject(value)) return value == null ? t('none') : textOf(value);
  if (!isObject(value.values)) return textOf(value.label);
  return Object.entries(value.values)
    .map(([column, cell]) => `${column}: ${textOf(cell)}`)
    .join(' · ');
}

export function Readings({ notes }: { notes: Note[] }) {
  const facts = notes.map(
    (note) => [t(note.kind, { source: note.source, key: note.key }), wordsFor(note)] as const,
  );
  return (
    <details>
      <summary>{t('title', { count: notes.length })}</summary>
      <Facts facts={facts} />
    </details>
  );
}
