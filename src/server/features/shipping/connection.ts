import { z } from 'zod';
import { formatMoney } from '../../../domain/money.ts';
import { Refusal } from '../../../domain/refusal.ts';
import type { AutoBuyRule, PostageAccount } from '../../../domain/wire/shipping.ts';
import { explained } from '../../connectors/channel-error.ts';
import type { Settings } from '../../connectors/connector.ts';
import { landingUrl, readSignIn, signInState } from '../../connectors/sign-in-state.ts';
import { trialTokens } from '../../connectors/tokens.ts';
import { read, write, type Actor, type ReadContext, type WriteContext } from '../../context.ts';
import { flag, fromJson } from '../../db/columns.ts';
import type { PostageClient } from '../../postage/provider.ts';
import { providerFor } from '../../postage/registry.ts';
import type { Services } from '../../services.ts';
import { audit } from '../audit/record.ts';
import {
  clientWith,
  inDollars,
  notConnected,
  postageRow,
  requireSwitchedOn,
  type PostageRow,
} from './postage.ts';

export function redirectUrl(services: Services): string {
  return landingUrl(services, '/account/shipping/signed-in');
}

function auditPostage(ctx: WriteContext, summary: string): Promise<void> {
  return audit(ctx, { area: 'settings', subject: 'Postage', summary });
}

export async function loadPostageAccount(ctx: ReadContext): Promise<PostageAccount | null> {
  const row = await postageRow(ctx);
  if (!row) return null;
  const rule = row.auto_buy === null ? null : fromJson<AutoBuyRule>(row.auto_buy);
  return {
    provider: row.provider,
    providerName: providerFor(row.provider).name,
    signsIn: row.sealed_tokens !== null || row.remote_id === null,
    awaitsSignIn: row.remote_id === null,
    isSample: row.is_sample === 1,
    autoBuy: rule !== null,
    autoBuyRule: rule && {
      threshold: formatMoney(rule.threshold),
      amount: formatMoney(rule.amount),
      dailyCeiling: formatMoney(rule.dailyCeiling),
    },
  };
}

/** Stores the credentials once they have proved good, or leaves that to a sign-in at the provider. */
export async function connectPostage(
  services: Services,
  actor: Actor,
  { provider, settings }: { provider: string; settings: Settings },
): Promise<void> {
  await read(services, actor, (ctx) => requireSwitchedOn(ctx, 'enable_stamps'));
  const row = {
    account_id: actor.accountId,
    provider,
    remote_id: null,
    sealed_settings: services.vault.seal(JSON.stringify(settings)),
  };
  const client = clientWith(services, row, trialTokens());
  const remote_id = client.oauth ? null : await explained(client.identify);

  await write(services, actor, async (ctx) => {
    if (await postageRow(ctx))
      throw new Refusal('in_use', 'A postage account is connected already. Disconnect it first.');
    await ctx.db
      .insertInto('postage_accounts')
      .values({ ...row, remote_id, is_sample: flag(client.isSample) })
      .execute();
    await auditPostage(ctx, `Connected ${providerFor(provider).name}`);
  });
}

async function signInFor(
  services: Services,
  actor: Actor,
): Promise<{ row: PostageRow; oauth: NonNullable<PostageClient['oauth']> }> {
  const row = await read(services, actor, postageRow);
  if (!row) throw notConnected();
  const { oauth } = clientWith(services, row, trialTokens());
  if (oauth) return { row, oauth };
  throw new Refusal('no_postage', 'This postage account is connected with its key alone.');
}

export async function postageLoginUrl(services: Services, actor: Actor): Promise<string> {
  const { row, oauth } = await signInFor(services, actor);
  const state = signInState(services, actor, { postageId: row.id });
  return oauth.loginUrl({ redirectUrl: redirectUrl(services), state });
}

/** Takes the address that the provider sent the browser to. */
export async function completePostageSignIn(
  services: Services,
  actor: Actor,
  address: string,
): Promise<void> {
  const { row, oauth } = await signInFor(services, actor);
  const { code } = readSignIn(services, actor, address, z.object({ postageId: z.literal(row.id) }));
  const tokens = trialTokens(
    await explained(() => oauth.exchange({ code, redirectUrl: redirectUrl(services) })),
  );
  const remote_id = await explained(clientWith(services, row, tokens).identify);
  const sealed_tokens = services.vault.seal(JSON.stringify(await tokens.read()));

  await write(services, actor, async (ctx) => {
    const account = ctx.db.updateTable('postage_accounts').where('id', '=', row.id);
    await account.set({ remote_id, sealed_tokens }).execute();
    await auditPostage(ctx, `Signed in to ${providerFor(row.provider).name}`);
  });
}

/** Labels and the statement stay. */
export async function disconnectPostage(ctx: WriteContext): Promise<void> {
  const row = await postageRow(ctx);
  if (!row) return;
  await ctx.db.deleteFrom('postage_accounts').where('id', '=', row.id).execute();
  await auditPostage(ctx, `Disconnected ${providerFor(row.provider).name}`);
}

export async function saveAutoBuy(ctx: WriteContext, rule: AutoBuyRule | null): Promise<void> {
  const row = await postageRow(ctx);
  if (!row) throw notConnected();
  const account = ctx.db.updateTable('postage_accounts').where('id', '=', row.id);
  await account.set({ auto_buy: rule && JSON.stringify(rule) }).execute();
  await auditPostage(
    ctx,
    rule
      ? `Auto-buy: ${inDollars(rule.amount)} below ${inDollars(rule.threshold)}, at most ${inDollars(rule.dailyCeiling)} a day`
      : 'Auto-buy: off',
  );
}
