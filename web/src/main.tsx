import './styles/index.css';
import { render } from 'preact';
import { isSignedOut } from './api/client';
import { useLoad } from './api/hooks';
import { language } from './i18n/language';
import { loadSession, session } from './session/session';
import SignIn from './session/SignIn';
import { Shell } from './shell/Shell';
import { ErrorNotice, Spinner } from './ui';
import { useStore } from './ui/store';
import { Toasts } from './ui/toast';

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
