/** A real OpenID provider on loopback, whose answers a test can spoil. */
import { createSign, generateKeyPairSync, type KeyObject } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import Provider from 'oidc-provider';
import { SERVER_URL } from './server';

export const CLIENT = { clientId: 'backflow', clientSecret: 'a secret: 100% + more' };

export const newKey = () => generateKeyPairSync('rsa', { modulusLength: 2048 }).privateKey;

export interface Spoiling {
  claims?: object;
  header?: object;
  key?: KeyObject;
}

function signedAgain(token: string, ownKey: KeyObject, { header, claims, key }: Spoiling) {
  const [oldHeader = '', oldClaims = ''] = token.split('.');
  const merged = (part: string, changes?: object) => {
    const old = JSON.parse(Buffer.from(part, 'base64url').toString()) as object;
    return Buffer.from(JSON.stringify({ ...old, ...changes })).toString('base64url');
  };
  const content = `${merged(oldHeader, header)}.${merged(oldClaims, claims)}`;
  return `${content}.${createSign('sha256')
    .update(content)
    .sign(key ?? ownKey, 'base64url')}`;
}

/** Whoever is `person` is signed in there at once. Their address is ID@example.com. */
export async function startOpenId() {
  const server = createServer();
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  const issuer = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const key = newKey();
  const state = {
    issuer,
    person: '',
    isVerified: true,
    spoiling: undefined as Spoiling | undefined,
  };
  const provider = new Provider(issuer, {
    clients: [
      {
        client_id: CLIENT.clientId,
        client_secret: CLIENT.clientSecret,
        redirect_uris: [`${SERVER_URL}/api/v1/sign-on/return`],
      },
    ],
    jwks: { keys: [key.export({ format: 'jwk' })] },
    cookies: { keys: ['for tests'] },
    pkce: { required: () => true },
    features: { devInteractions: { enabled: false } },
    claims: { email: ['email', 'email_verified'], profile: ['preferred_username'] },
    ttl: { AccessToken: 600, Grant: 600, IdToken: 600, Interaction: 600, Session: 600 },
    findAccount: (_context, id) => ({
      accountId: id,
      claims: () => ({
        sub: id,
        email: `${id}@example.com`,
        email_verified: state.isVerified,
        preferred_username: id,
      }),
    }),
  });
  provider.use(async (context, next) => {
    context.set('Connection', 'close');
    if (context.path.startsWith('/interaction/')) {
      const grant = new provider.Grant({ accountId: state.person, clientId: CLIENT.clientId });
      grant.addOIDCScope('openid email profile');
      const result = {
        login: { accountId: state.person },
        consent: { grantId: await grant.save() },
      };
      context.redirect(await provider.interactionResult(context.req, context.res, result));
      return;
    }
    await next();
    const body = context.body as { id_token?: string } | undefined;
    if (body?.id_token && state.spoiling)
      body.id_token = signedAgain(body.id_token, key, state.spoiling);
  });
  const answer = provider.callback();
  server.on('request', (request, response) => void answer(request, response));
  return state;
}
