import { Plus, Trash2 } from 'lucide-preact';
import { useId } from 'preact/hooks';
import { getAll } from '../../../lib/api/client';
import type { Department, Post } from '../../../lib/api/types';
import { common } from '../../../lib/i18n/common';
import { PeoplePicker } from '../../../domain/people/pickers';
import { Button, Field, IconButton, TextInput } from '../../../ui';
import { useLoad } from '../../../ui/hooks';
import { changesOf } from '../changes';
import { fieldLabel } from './fieldLabels';
import { t } from './departmentTexts';

export type PostRow = [name: string, holders: string[]];

/** For each post that it had or has now, who joins and who leaves it. */
export function postChanges(before: Department['posts'], rows: readonly PostRow[]) {
  const former = new Map(Object.entries(before ?? {}));
  const names = new Set([...former.keys(), ...rows.map(([name]) => name.trim())]);
  const each = (holdersOf: (name: string) => string[]) =>
    Object.fromEntries([...names].filter(Boolean).map((name) => [name, holdersOf(name)]));
  return changesOf(
    each((name) => former.get(name) ?? []),
    each((name) => rows.flatMap(([own, holders]) => (own.trim() === name ? holders : []))),
  );
}

export function PostRows({ rows, onRows }: { rows: PostRow[]; onRows: (rows: PostRow[]) => void }) {
  const known = useLoad(() => getAll<Post>('/posts'), []).data ?? [];
  const listId = useId();
  const replace = (index: number, ...by: PostRow[]) =>
    onRows(rows.flatMap((row, at) => (at === index ? by : [row])));
  return (
    <Field label={fieldLabel('posts')} hint={t('postsHint')} isGroup>
      <div class="stack-tight">
        {rows.map(([name, holders], index) => (
          <div key={index} class="post-row">
            <TextInput
              aria-label={t('post')}
              placeholder={t('post')}
              list={listId}
              required={holders.length > 0}
              value={name}
              onValue={(typed) => replace(index, [typed, holders])}
            />
            <PeoplePicker
              label={t('holders')}
              isMultiple
              value={holders}
              onValue={(chosen) => replace(index, [name, chosen])}
            />
            <IconButton icon={Trash2} label={common('delete')} onClick={() => replace(index)} />
          </div>
        ))}
        <datalist id={listId}>
          {known.map(({ id }) => (
            <option key={id} value={id} />
          ))}
        </datalist>
        <div>
          <Button icon={Plus} onClick={() => onRows([...rows, ['', []]])}>
            {t('addPost')}
          </Button>
        </div>
      </div>
    </Field>
  );
}
