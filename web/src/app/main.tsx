import '../ui/styles/index.css';
import { render } from 'preact';
import { isSignedOut, signInRefusal } from '../lib/api/client';
import { useLoad } from '../ui/hooks';
import { language } from '../lib/i18n/language';
import { loadSession, session } from '../domain/session/session';
import { place } from '../lib/router/router';
import { PasswordByLink, SecondStep } from './Entrance';
import { InDingTalk } from './InDingTalk';
import SignIn from './SignIn';
import { Shell } from './Shell';
import { ErrorNotice, Spinner } from '../ui';
import { useStore } from '../lib/store';
import { Toasts } from '../ui/toast';

function Screen() {
  const person = useStore(session);
  const mustSignIn = useStore(isSignedOut);
  const refusal = useStore(signInRefusal);
  const { error, reload } = useLoad(loadSession, []);
  if (mustSignIn && refusal.startsWith('second_factor_'))
    return <SecondStep key={refusal} isNew={refusal === 'second_factor_setup_required'} />;
  // Behind a sign-on proxy, a password would not help somebody who has no account.
  if (mustSignIn && error?.code !== 'proxy_user_unknown') return <SignIn />;
  if (person) return <Shell key={person.id} />;
  return (
    <main class="content">
      {error ? <ErrorNotice error={error} onRetry={reload} /> : <Spinner />}
    </main>
  );
}

/** These need no session. */
const OPEN_SCREENS = new Map([
  ['/password', PasswordByLink],
  ['/dingtalk', InDingTalk],
]);

function App() {
  document.documentElement.lang = useStore(language);
  const Shown = OPEN_SCREENS.get(useStore(place).path) ?? Screen;
  return (
    <>
      <Shown key={language.value} />
      <Toasts />
    </>
  );
}

render(<App />, document.getElementById('app') ?? document.body);
