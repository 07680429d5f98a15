/** The sign-on inside DingTalk's app, which gives its code only to a script. */
import { useEffect } from 'preact/hooks';
import { withQuery } from '../lib/api/client';
import { place } from '../lib/router/router';
import { Spinner } from '../ui';

export function InDingTalk() {
  useEffect(() => {
    const { corpId, clientId, state } = place.value.query;
    // With no code the server refuses, and the sign-in page says so.
    void import('./dingTalkCode')
      .then(({ askForCode }) => askForCode(corpId, clientId))
      .catch(() => undefined)
      .then((appCode) => location.replace(withQuery('/api/v1/sign-on/return', { state, appCode })));
  }, []);
  return (
    <main class="content">
      <Spinner />
    </main>
  );
}
