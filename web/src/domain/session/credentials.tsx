/** The fields for a new password and for a second factor, before and after signing in. */
import { api } from '../../lib/api/client';
import { ApiError } from '../../lib/api/error';
import type { Reply } from '../../lib/api/types';
import { defineTexts } from '../../lib/i18n/texts';
import { Field, Loaded, TextInput, type Valued } from '../../ui';
import { useLoad } from '../../ui/hooks';
import './credentials.css';

const t = defineTexts({
  newPassword: ['New password', '新密码'],
  passwordHint: [
    'At least 8 characters. Not your user name, and not a common one.',
    '至少 8 个字符，不能是用户名或常见密码。',
  ],
  again: ['New password again', '确认新密码'],
  differ: ['The two new passwords differ.', '两次输入的新密码不一致。'],
  code: ['Code from the app', '验证码'],
  scan: [
    'Scan this with an authenticator app, and type the six digits that it shows.',
    '请用验证器应用扫描二维码，然后输入应用显示的 6 位数字。',
  ],
  qrCode: ['QR code for the authenticator app', '验证器应用的二维码'],
  byHand: ['Or type this key into the app:', '也可以在应用中手动输入密钥：'],
});

export type NewPassword = readonly [password: string, again: string];

/** Throws if the two differ. */
export function confirmed([password, again]: NewPassword): string {
  if (password !== again) throw ApiError.of(t('differ'));
  return password;
}

export function NewPasswordFields({ value: [password, again], onValue }: Valued<NewPassword>) {
  const input = { type: 'password', required: true, autocomplete: 'new-password' } as const;
  return (
    <>
      <Field label={t('newPassword')} hint={t('passwordHint')} isRequired>
        <TextInput {...input} value={password} onValue={(typed) => onValue([typed, again])} />
      </Field>
      <Field label={t('again')} isRequired>
        <TextInput {...input} value={again} onValue={(typed) => onValue([password, typed])} />
      </Field>
    </>
  );
}

export function CodeField({ value, onValue }: Valued<string>) {
  return (
    <Field label={t('code')} isRequired>
      <TextInput
        required
        inputMode="numeric"
        autocomplete="one-time-code"
        value={value}
        onValue={(typed) => onValue(typed.normalize('NFKC').replace(/\s/g, ''))}
      />
    </Field>
  );
}

export const giveCode = (code: string) => api.ask('/me/second-factor/code', { code });

const QUIET_ZONE = 4;

function QrCode({ rows }: { rows: string[] }) {
  const size = rows.length + 2 * QUIET_ZONE;
  const squares = rows.flatMap((row, y) =>
    [...row.matchAll(/1+/g)].map(({ index, 0: run }) => `M${index} ${y}h${run.length}v1H${index}z`),
  );
  return (
    <svg
      class="qr-code"
      role="img"
      aria-label={t('qrCode')}
      viewBox={`${-QUIET_ZONE} ${-QUIET_ZONE} ${size} ${size}`}
    >
      <path d={squares.join('')} />
    </svg>
  );
}

/** Each time that it is drawn anew, the server makes a new secret. */
export function NewSecondFactor() {
  const loading = useLoad(
    () => api.ask<Reply<'/me/second-factor', 'post'>>('/me/second-factor'),
    [],
  );
  return (
    <Loaded from={loading}>
      {({ secret, qrRows }) => (
        <>
          <p>{t('scan')}</p>
          <QrCode rows={qrRows ?? []} />
          <small class="muted">{t('byHand')}</small>
          <code class="copyable">{secret}</code>
        </>
      )}
    </Loaded>
  );
}
