import '../ui/styles/index.css';
import { render } from 'preact';
import { isSignedOut } from '../lib/api/client';
import { useLoad } from '../ui/hooks';
import { language } from '../lib/i18n/language';
import { loadSession, session } from '../domain/session/session';
import SignIn from './SignIn';
import { Shell } from './Shell';
import { ErrorNotice, Spinner } from '../ui';
import { useStore } from '../lib/store';
import { Toasts } from '../ui/toast';

function Screen() {
  const person = useStore(session);
  const mustSignIn = useStore(isSignedOut);
  const { error, reload } = useLoad(loadSession, []);
  // Behind a sign-on proxy, a password would not help somebody who has no account.
  if (mustSignIn && error?.code !== 'proxy_user_unknown') return <SignIn />;
  if (person) return <Shell key={person.id} />;
  return (
    <main class="content">
      {error ? <ErrorNotice error={error} onRetry={reload} /> : <Spinner />}
    </main>
  );
}

function App() {
  document.documentElement.lang = useStore(language);
  return (
    <>
      <Screen key={language.value} />
      <Toasts />
    </>
  );
}

render(<App />, document.getElementById('app') ?? document.body);
