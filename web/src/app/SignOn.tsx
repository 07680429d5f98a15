/** The part of the sign-in page that belongs to a tenant's providers. */
import { useEffect, useState } from 'preact/hooks';
import { apiUrl, withQuery } from '../lib/api/client';
import { ApiError } from '../lib/api/error';
import type { Reply } from '../lib/api/types';
import { defineTexts } from '../lib/i18n/texts';
import { hrefOf, place } from '../lib/router/router';
import { Button, ErrorNotice, Field, Select } from '../ui';
import { useDebounced, useGet } from '../ui/hooks';

const t = defineTexts({
  through: ['Sign in with {name}', '使用 {name} 登录'],
  account: ['Account', '账号类型'],
  own: ['Backflow', 'Backflow 账号'],
});

/** Once for each tab, or a sign-on that does not hold would go round for ever. */
const BEGUN_UNASKED = 'backflow.signOnBegun';

function startUrl(provider: string, tenant?: string) {
  const { path, query } = place.value;
  const next = hrefOf(withQuery(path, { ...query, signOn: undefined }));
  return apiUrl('/sign-on/start', { provider, tenant, next });
}

/** `directory` is the provider whose password the form takes, if it is not Backflow's own. */
export function useSignOn(typedTenant: string | undefined) {
  const tenant = useDebounced(typedTenant?.trim());
  const { data } = useGet<Reply<'/sign-on'>>('/sign-on', { tenant });
  const [chosen, setChosen] = useState<string>();
  const offers = data?.items ?? [];
  const directories = offers.filter(({ takesPassword }) => takesPassword);
  const directory = directories.find(({ id }) => chosen === undefined || id === chosen)?.id;
  const failure = place.value.query.signOn ? data?.failure : undefined;
  const unasked = failure ? undefined : offers.find(({ beginsUnasked }) => beginsUnasked)?.id;
  useEffect(() => {
    if (!unasked || sessionStorage.getItem(BEGUN_UNASKED)) return;
    sessionStorage.setItem(BEGUN_UNASKED, 'true');
    location.replace(startUrl(unasked, tenant));
  }, [unasked, tenant]);

  const controls = (
    <>
      {failure && <ErrorNotice error={ApiError.of(failure.message, failure.hint)} />}
      {offers
        .filter(({ takesPassword }) => !takesPassword)
        .map(({ id, name }) => (
          <Button key={id} onClick={() => location.assign(startUrl(id, tenant))}>
            {t('through', { name })}
          </Button>
        ))}
      {directories.length > 0 && (
        <Field label={t('account')}>
          <Select
            options={[
              ...directories.map(({ id, name }) => ({ value: id, label: name })),
              { value: '', label: t('own') },
            ]}
            value={directory ?? ''}
            onValue={setChosen}
          />
        </Field>
      )}
    </>
  );
  return { directory, controls };
}
