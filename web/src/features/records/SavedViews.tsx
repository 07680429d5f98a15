import { Bookmark, X } from 'lucide-preact';
import { useState } from 'preact/hooks';
import { api, getAll, path, withQuery } from '../../lib/api/client';
import type { Item } from '../../lib/api/types';
import { common } from '../../lib/i18n/common';
import { navigate, place } from '../../lib/router/router';
import { useStore } from '../../lib/store';
import { Button, Field, FormDialog, IconButton, TextInput, toast } from '../../ui';
import { useAction, useLoad } from '../../ui/hooks';
import { t } from './texts';

type View = Item<'/processes/{key}/views'>;

export function SavedViews({ processKey }: { processKey: string }) {
  const here = useStore(place);
  const views = useLoad(() => getAll<View>(path`/processes/${processKey}/views`), [processKey]);
  const [name, setName] = useState<string>();
  const routeOf = (view: string) => path`/processes/${processKey}/views/${view}`;
  const deleting = useAction((view: View) => api.delete(routeOf(view.name)).then(views.reload));
  const isShown = ({ query }: View) => withQuery('', query) === withQuery('', here.query);
  async function save(given: string) {
    await api.put(routeOf(given.trim()), { query: here.query });
    toast(common('saved'));
    views.reload();
  }
  return (
    <div class="record-views no-print" role="group" aria-label={t('views')}>
      {views.data?.map((view) => (
        <span key={view.name} class="record-view">
          <Button
            isSmall
            kind={isShown(view) ? 'primary' : 'plain'}
            onClick={() => navigate(withQuery(here.path, view.query), { replace: true })}
          >
            {view.name}
          </Button>
          {isShown(view) && (
            <IconButton
              isSmall
              icon={X}
              label={t('deleteView', { name: view.name })}
              onClick={() => deleting.run(view)}
            />
          )}
        </span>
      ))}
      <Button isSmall kind="quiet" icon={Bookmark} onClick={() => setName('')}>
        {t('saveView')}
      </Button>
      {name !== undefined && (
        <FormDialog
          title={t('saveView')}
          submitLabel={common('save')}
          canSubmit={name.trim() !== ''}
          onSubmit={() => save(name)}
          onClose={() => setName(undefined)}
        >
          <Field label={common('name')} hint={t('saveHint')} isRequired>
            <TextInput value={name} onValue={setName} maxLength={100} />
          </Field>
        </FormDialog>
      )}
    </div>
  );
}
