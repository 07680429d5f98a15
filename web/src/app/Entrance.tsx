/** The screens beside the sign-in: a forgotten password, a link to set one, and the second factor. */
import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import {
  CodeField,
  confirmed,
  giveCode,
  NewPasswordFields,
  NewSecondFactor,
  type NewPassword,
} from '../domain/session/credentials';
import { loadSession, signOut } from '../domain/session/session';
import { api } from '../lib/api/client';
import type { Reply } from '../lib/api/types';
import { common } from '../lib/i18n/common';
import { defineTexts } from '../lib/i18n/texts';
import { hrefOf } from '../lib/router/router';
import {
  Button,
  ButtonLink,
  ErrorNotice,
  Field,
  Notice,
  Spinner,
  TextInput,
  useTitle,
} from '../ui';
import { useAction, useLoad } from '../ui/hooks';
import { LanguageButton } from '../ui/LanguageButton';
import logo from './logo.svg';
import './sign-in.css';

const t = defineTexts({
  forgot: ['Forgot password', '忘记密码'],
  userOrEmail: ['User name or e-mail address', '用户名或邮箱'],
  tenant: ['Organisation', '租户'],
  sendLink: ['Send me a link', '发送链接'],
  asked: [
    'If that account can be reached by mail or chat, a link is on its way.',
    '如果该账号可以接收邮件或聊天消息，链接已发出。',
  ],
  askedHint: ['If none comes, ask an admin for one.', '如未收到，请向管理员索取链接。'],
  toSignIn: ['Back to sign-in', '返回登录'],
  choose: ['Choose a password', '设置密码'],
  welcome: ['Welcome, {name}', '欢迎您，{name}'],
  userIs: ['Your user name is {user}.', '您的用户名是 {user}。'],
  tenantIs: ['Your organisation is {tenant}.', '您的租户是 {tenant}。'],
  saveAndEnter: ['Save and sign in', '保存并登录'],
  twoStep: ['Two-step verification', '两步验证'],
  typeCode: [
    'Type the six digits that your authenticator app shows. If you have lost your phone, ask an admin.',
    '请输入验证器应用显示的 6 位数字。如手机丢失，请联系管理员。',
  ],
  required: ['Admins need it here.', '管理员必须开启两步验证。'],
});

interface EntranceProps {
  title: string;
  /** With none, there is nothing to submit. */
  submit?: { label: string; act: () => Promise<unknown> };
  footer?: ComponentChildren;
  children: ComponentChildren;
}

function Entrance({ title, submit, footer, children }: EntranceProps) {
  const action = useAction(async () => submit?.act(), { showsError: true });
  useTitle(title);
  const onSubmit = (event: Event) => {
    event.preventDefault();
    action.run();
  };
  return (
    <main class="sign-in">
      <div class="sign-in-language">
        <LanguageButton />
      </div>
      <div class="sign-in-card">
        <form class="stack" onSubmit={onSubmit}>
          <img src={logo} alt="" width={44} height={44} />
          <h1>{title}</h1>
          {children}
          <ErrorNotice error={action.error} />
          {submit && (
            <Button kind="primary" type="submit" isBusy={action.isBusy}>
              {submit.label}
            </Button>
          )}
          {footer}
        </form>
      </div>
    </main>
  );
}

export function ForgotPassword(props: { user: string; tenant?: string; onBack: () => void }) {
  const [user, setUser] = useState(props.user);
  const [tenant, setTenant] = useState(props.tenant);
  const [hasAsked, setAsked] = useState(false);
  async function act() {
    await api.ask('/password-links/forgot', { user: user.trim(), tenant: tenant?.trim() });
    setAsked(true);
  }
  const back = (
    <Button kind="quiet" onClick={props.onBack}>
      {t('toSignIn')}
    </Button>
  );
  if (hasAsked)
    return (
      <Entrance title={t('forgot')} footer={back}>
        <Notice title={t('asked')}>{t('askedHint')}</Notice>
      </Entrance>
    );
  return (
    <Entrance title={t('forgot')} submit={{ label: t('sendLink'), act }} footer={back}>
      {tenant !== undefined && (
        <Field label={t('tenant')}>
          <TextInput value={tenant} onValue={setTenant} autocapitalize="none" />
        </Field>
      )}
      <Field label={t('userOrEmail')}>
        <TextInput required autocapitalize="none" value={user} onValue={setUser} />
      </Field>
    </Entrance>
  );
}

/** Opening the link does not use it up, since mail scanners open links too. */
export function PasswordByLink() {
  const token = location.hash.slice(1, 129) || '-';
  const { data: owner, error } = useLoad(
    () => api.ask<Reply<'/password-links/check', 'post'>>('/password-links/check', { token }),
    [token],
  );
  const [password, setPassword] = useState<NewPassword>(['', '']);
  async function act() {
    await api.ask('/password-links/use', { token, password: confirmed(password) });
    location.replace(hrefOf('/'));
  }
  if (!owner)
    return (
      <Entrance
        title={t('choose')}
        footer={error && <ButtonLink to="/">{t('toSignIn')}</ButtonLink>}
      >
        {error ? <ErrorNotice error={error} /> : <Spinner />}
      </Entrance>
    );
  return (
    <Entrance
      title={owner.hasPassword ? t('choose') : t('welcome', owner)}
      submit={{ label: t('saveAndEnter'), act }}
    >
      <p>
        {t('userIs', owner)} {owner.tenant !== 'default' && t('tenantIs', owner)}
      </p>
      <input hidden readOnly autocomplete="username" value={owner.user} />
      <NewPasswordFields value={password} onValue={setPassword} />
    </Entrance>
  );
}

export function SecondStep({ isNew }: { isNew: boolean }) {
  const [code, setCode] = useState('');
  const leave = useAction(signOut);
  return (
    <Entrance
      title={t('twoStep')}
      submit={{ label: common('confirm'), act: () => giveCode(code).then(loadSession) }}
      footer={
        <Button kind="quiet" onClick={() => leave.run()}>
          {t('toSignIn')}
        </Button>
      }
    >
      <p>{t(isNew ? 'required' : 'typeCode')}</p>
      {isNew && <NewSecondFactor />}
      <CodeField value={code} onValue={setCode} />
    </Entrance>
  );
}
