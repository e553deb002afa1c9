import { createHash } from 'node:crypto';
import { z } from 'zod';
import { invalidField, Refusal } from '../../../domain/refusal.ts';
import { storableText } from '../../../domain/text.ts';
import { addMs, MINUTE_MS } from '../../../domain/time.ts';
import type { ChannelClient } from '../../connectors/connector.ts';
import { jsonIn } from '../../connectors/http.ts';
import { read, requirePermission, write, type Actor } from '../../context.ts';
import { randomToken } from '../../secrets.ts';
import type { Services } from '../../services.ts';
import { audit } from '../audit/record.ts';
import { clientFor, requireSettings } from './client.ts';
import { explained, saveConnection, sealedTokens, tryConnection } from './connection.ts';
import { logEntry } from './health.ts';
import { channelRow, type ChannelRow } from './queries.ts';
import { trialTokens } from './tokens.ts';

const STATE_LIFETIME_MS = 30 * MINUTE_MS;

/** Sealed, it is the `state`: the platform cannot read the verifier, and nobody can forge one. */
const pendingSignIn = z.object({
  channelId: z.int(),
  userId: z.int().nullable(),
  verifier: z.string(),
  until: z.string(),
});

/**
 * Where the platform sends the browser back to. Without a public address that is a page which does
 * not load and never leaves the seller's machine, and the seller pastes its address.
 */
export function redirectUrl({ addresses }: Services): string {
  return `${addresses.public ?? 'https://localhost'}/account/channels/signed-in`;
}

function oauthOf(services: Services, channel: ChannelRow): NonNullable<ChannelClient['oauth']> {
  const { oauth } = clientFor(services, channel);
  if (oauth) return oauth;
  throw new Refusal('channel_unavailable', `${channel.name} is connected with its settings alone.`);
}

export async function loginUrl(
  services: Services,
  actor: Actor,
  channelId: number,
): Promise<string> {
  const channel = await read(services, actor, (ctx) => channelRow(ctx, channelId));
  const verifier = randomToken();
  const until = addMs(services.clock().toISOString(), STATE_LIFETIME_MS);
  const sealed = services.vault.seal(
    JSON.stringify({ channelId, userId: actor.userId, verifier, until }),
  );
  return explained(() =>
    Promise.resolve(
      oauthOf(services, channel).loginUrl({
        redirectUrl: redirectUrl(services),
        state: Buffer.from(sealed, 'base64').toString('base64url'),
        codeChallenge: createHash('sha256').update(verifier).digest('base64url'),
      }),
    ),
  );
}

function readAnswer(
  services: Services,
  actor: Actor,
  address: string,
): z.output<typeof pendingSignIn> & { code: string } {
  const query = URL.canParse(address) ? new URL(address).searchParams : new URLSearchParams();
  const [code, state, error] = [query.get('code'), query.get('state'), query.get('error')];
  if (error)
    throw invalidField('url', `The platform did not give access: ${storableText(error, 100)}`);
  if (!code || !state)
    throw invalidField('url', 'Paste the whole address of the page that signing in led to.');

  const pending = pendingSignIn.safeParse(jsonIn(services.vault.open(state) ?? '')).data;
  if (pending?.userId !== actor.userId)
    throw invalidField('url', 'That sign-in was not begun by you, here. Sign in again.');
  if (pending.until < services.clock().toISOString())
    throw invalidField('url', 'That sign-in has expired. Sign in again.');
  return { ...pending, code };
}

/** Takes the address that the platform sent the browser to. Returns the channel's id. */
export async function completeSignIn(
  services: Services,
  actor: Actor,
  address: string,
): Promise<number> {
  requirePermission({ actor }, 'ChannelConfig');
  const { channelId, code, verifier } = readAnswer(services, actor, address);
  const channel = await read(services, actor, (ctx) => channelRow(ctx, channelId));
  const granted = await explained(() =>
    oauthOf(services, channel).exchange({
      code,
      codeVerifier: verifier,
      redirectUrl: redirectUrl(services),
    }),
  );

  // The new tokens replace the old only once they have proved to be for the same store.
  const tokens = trialTokens(granted);
  const settings = requireSettings(services.vault, channel);
  const { store, columns } = await tryConnection(services, channel, { settings, tokens });
  if (!store)
    throw new Refusal(
      'channel_unavailable',
      'The platform did not accept its own sign-in. Sign in again.',
    );
  const connection = { store, columns: { ...columns, ...(await sealedTokens(services, tokens)) } };

  return write(services, actor, async (ctx) => {
    const id = await saveConnection(ctx, channelId, connection);
    await audit(ctx, {
      area: 'channels',
      subject: channel.name,
      summary: `Signed in to ${store.name}`,
    });
    await logEntry(ctx, id, 'info', `${actor.name} signed in to ${store.name}.`);
    return id;
  });
}
