import { createHash } from 'node:crypto';
import { z } from 'zod';
import { Refusal } from '../../../domain/refusal.ts';
import { explained } from '../../connectors/channel-error.ts';
import type { ChannelClient } from '../../connectors/connector.ts';
import { landingUrl, readSignIn, signInState } from '../../connectors/sign-in-state.ts';
import { trialTokens } from '../../connectors/tokens.ts';
import { read, requirePermission, write, type Actor } from '../../context.ts';
import { randomToken } from '../../secrets.ts';
import type { Services } from '../../services.ts';
import { audit } from '../audit/record.ts';
import { clientFor, requireSettings } from './client.ts';
import { saveConnection, sealedTokens, tryConnection } from './connection.ts';
import { logEntry } from './health.ts';
import { channelRow, type ChannelRow } from './queries.ts';

const pendingSignIn = z.object({ channelId: z.int(), verifier: z.string() });

export function redirectUrl(services: Services): string {
  return landingUrl(services, '/account/channels/signed-in');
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
  return explained(() =>
    Promise.resolve(
      oauthOf(services, channel).loginUrl({
        redirectUrl: redirectUrl(services),
        state: signInState(services, actor, { channelId, verifier }),
        codeChallenge: createHash('sha256').update(verifier).digest('base64url'),
      }),
    ),
  );
}

/** Takes the address that the platform sent the browser to. Returns the channel's id. */
export async function completeSignIn(
  services: Services,
  actor: Actor,
  address: string,
): Promise<number> {
  requirePermission({ actor }, 'ChannelConfig');
  const { channelId, code, verifier } = readSignIn(services, actor, address, pendingSignIn);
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
