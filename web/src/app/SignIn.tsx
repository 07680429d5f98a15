import { useState } from 'preact/hooks';
import { api, type Page } from '../lib/api/client';
import type { Reply, Session } from '../lib/api/types';
import { useAction, useGet } from '../ui/hooks';
import { defineTexts } from '../lib/i18n/texts';
import { Avatar } from '../domain/people/Person';
import { navigate, place } from '../lib/router/router';
import { LanguageButton } from '../ui/LanguageButton';
import { ManualLink } from '../ui/manual';
import { ForgotPassword } from './Entrance';
import { useSignOn } from './SignOn';
import logo from './logo.svg';
import { Button, ErrorNotice, Field, TextInput, useTitle } from '../ui';
import { loadSession } from '../domain/session/session';
import './sign-in.css';

const t = defineTexts({
  signIn: ['Sign in', '登录'],
  welcome: ['Sign in to Backflow', '登录 Backflow'],
  user: ['User name', '用户名'],
  tenant: ['Organisation', '租户'],
  otherTenant: ['Another organisation', '登录其他租户'],
  password: ['Password', '密码'],
  forgot: ['Forgot password', '忘记密码'],
  demo: ['Try the demo as…', '选择一个演示身份'],
  demoHint: ['One click, no password. Switch at any time.', '一键进入，无需密码，可随时切换。'],
});

type SignInOptions = Reply<'/sign-in-options'>;

/** An admin of a tenant that has no process yet begins at Get started. */
async function leadNewAdmin({ user }: Session) {
  if (place.value.path !== '/' || !user?.permissions.includes('managePeople')) return;
  const { items } = await api.get<Page<unknown>>('/processes', { all: true });
  if (items.length === 0) navigate('/admin/start', { replace: true });
}

export default function SignIn() {
  const [user, setUser] = useState('');
  const [password, setPassword] = useState('');
  const [tenant, setTenant] = useState(place.value.query.tenant);
  const [hasForgotten, setForgotten] = useState(false);
  const { directory, controls } = useSignOn(tenant);
  const demoPeople = useGet<SignInOptions>('/sign-in-options').data?.demo ?? [];
  const signIn = useAction(
    async (route: string, credentials: object) => {
      await leadNewAdmin(await api.ask<Session>(route, credentials));
      await loadSession();
    },
    { showsError: true },
  );
  useTitle(t('signIn'));

  const submit = (event: Event) => {
    event.preventDefault();
    const typed = { user: user.trim(), password, tenant: tenant?.trim() };
    signIn.run(directory ? '/sign-on/password' : '/login', { ...typed, provider: directory });
  };

  if (hasForgotten)
    return <ForgotPassword user={user} tenant={tenant} onBack={() => setForgotten(false)} />;
  return (
    <main class="sign-in">
      <div class="sign-in-language">
        <ManualLink page="contents" class="button button-quiet button-small" />
        <LanguageButton />
      </div>
      <div class="sign-in-card">
        <form class="stack" onSubmit={submit}>
          <img src={logo} alt="" width={44} height={44} />
          <h1>{t('welcome')}</h1>
          {tenant !== undefined && (
            <Field label={t('tenant')}>
              <TextInput value={tenant} onValue={setTenant} autocapitalize="none" />
            </Field>
          )}
          {controls}
          <Field label={t('user')}>
            <TextInput
              value={user}
              onValue={setUser}
              autocomplete="username"
              autocapitalize="none"
              required
            />
          </Field>
          <Field label={t('password')}>
            <TextInput
              type="password"
              value={password}
              onValue={setPassword}
              autocomplete="current-password"
              required
            />
          </Field>
          <ErrorNotice error={signIn.error} />
          <Button kind="primary" type="submit" isBusy={signIn.isBusy}>
            {t('signIn')}
          </Button>
          {!directory && (
            <Button kind="quiet" isSmall onClick={() => setForgotten(true)}>
              {t('forgot')}
            </Button>
          )}
          {tenant === undefined && (
            <Button kind="quiet" isSmall onClick={() => setTenant('')}>
              {t('otherTenant')}
            </Button>
          )}
        </form>
        {demoPeople.length > 0 && (
          <section class="sign-in-demo">
            <h2>{t('demo')}</h2>
            <p class="muted">{t('demoHint')}</p>
            <div class="sign-in-people">
              {demoPeople.map(({ id, name, title }) => (
                <button
                  key={id}
                  type="button"
                  onClick={() => signIn.run('/demo/login', { user: id })}
                >
                  <Avatar id={id} name={name} />
                  <span>
                    <strong>{name}</strong>
                    <small class="muted">{title}</small>
                  </span>
                </button>
              ))}
            </div>
          </section>
        )}
      </div>
    </main>
  );
}
