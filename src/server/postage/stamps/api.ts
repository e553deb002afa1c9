import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import { addMs, SECOND_MS } from '../../../domain/time.ts';
import { ChannelError, isFault } from '../../connectors/channel-error.ts';
import { callJson, withQuery, type Platform } from '../../connectors/http.ts';
import type { CallTools, Renew, Tokens } from '../../connectors/tools.ts';
import { patiently } from '../calls.ts';
import type { PostageClient } from '../provider.ts';

export const HOSTS = {
  production: { api: 'https://api.stampsendicia.com', signIn: 'https://signin.stampsendicia.com' },
  staging: {
    api: 'https://api.testing.stampsendicia.com',
    signIn: 'https://signin.testing.stampsendicia.com',
  },
};

export interface Credentials {
  clientId: string;
  clientSecret: string;
  environment: keyof typeof HOSTS;
}

const problem = z.object({ error_message: z.string() });
const failure = z.union([
  problem.transform((body) => body.error_message),
  z.object({ errors: z.array(problem) }).transform((body) => body.errors[0]?.error_message),
  z.object({ error: z.string() }).transform((body) => body.error),
]);

const STAMPS: Platform = {
  name: 'Stamps.com',
  reasonIn: (body) => failure.safeParse(body).data,
  // A conflict over an idempotency key would mean that the first call is still being worked on.
  ownFailureIn: ({ response }) =>
    response.status === 409
      ? new ChannelError('unavailable', 'Stamps.com is still working on it.')
      : undefined,
};

const grant = z.object({
  access_token: z.string(),
  refresh_token: z.string().nullish(),
  expires_in: z.coerce.number().positive(),
});

const signInAgain = (): ChannelError =>
  new ChannelError('sign-in', 'Sign in to Stamps.com again, under Account, Postage.');

export interface StampsApi {
  oauth: NonNullable<PostageClient['oauth']>;
  call: <Schema extends z.ZodType>(
    request: { method: string; path: string; body?: object; key?: string },
    schema: Schema,
  ) => Promise<z.output<Schema>>;
}

export function stampsApi(credentials: Credentials, tools: CallTools): StampsApi {
  const { clientId: client_id, clientSecret: client_secret } = credentials;
  const hosts = HOSTS[credentials.environment];

  async function tokensFor(fields: object, last?: Tokens): Promise<Tokens> {
    const send = (): Promise<Response> =>
      tools.fetch(`${hosts.signIn}/oauth/token`, {
        method: 'POST',
        headers: { 'content-type': 'application/json' },
        body: JSON.stringify({ ...fields, client_id, client_secret }),
      });
    const granted = await callJson(STAMPS, send, grant);
    return {
      accessToken: granted.access_token,
      expiresAt: addMs(tools.clock().toISOString(), granted.expires_in * SECOND_MS),
      refreshToken: granted.refresh_token ?? last?.refreshToken,
    };
  }

  const renew: Renew = async (last) => {
    if (!last?.refreshToken) throw signInAgain();
    try {
      const fields = { grant_type: 'refresh_token', refresh_token: last.refreshToken };
      return await tokensFor(fields, last);
    } catch (error) {
      throw isFault(error, 'unavailable') ? error : signInAgain();
    }
  };

  return {
    oauth: {
      loginUrl: ({ redirectUrl, state }) =>
        withQuery(`${hosts.signIn}/authorize`, {
          client_id,
          response_type: 'code',
          redirect_uri: redirectUrl,
          scope: 'offline_access',
          state,
        }),
      exchange: ({ code, redirectUrl }) =>
        tokensFor({ grant_type: 'authorization_code', code, redirect_uri: redirectUrl }),
    },
    call({ method, path, body, key = randomUUID() }, schema) {
      const sendWith = (token: string) => (): Promise<Response> =>
        tools.fetch(`${hosts.api}/sera/v1${path}`, {
          method,
          headers: {
            authorization: `Bearer ${token}`,
            ...(body && { 'content-type': 'application/json', 'idempotency-key': key }),
          },
          body: body && JSON.stringify(body),
        });
      return patiently(tools, () =>
        tools.withToken(renew, (token) => callJson(STAMPS, sendWith(token), schema)),
      );
    },
  };
}
