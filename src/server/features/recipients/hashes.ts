import { createHmac } from 'node:crypto';
import { identitiesOf, type Buyer } from '../../../domain/orders/buyer-identity.ts';
import type { OrderHash } from '../../../domain/wire/order.ts';
import type { WriteContext } from '../../context.ts';
import { randomToken } from '../../secrets.ts';
import { loadConfig } from '../accounts/config.ts';

const HASH_LENGTH = 22;

/**
 * The account's own key, which never leaves the server: without it a hash on a device cannot be
 * tried against guesses. It lies in the database so that flags still match after a restore.
 */
async function hashKey(ctx: WriteContext): Promise<string> {
  const stored = await ctx.db
    .selectFrom('recipient_keys')
    .select('secret')
    .where('account_id', '=', ctx.accountId)
    .executeTakeFirst();
  if (stored) return stored.secret;
  const secret = randomToken();
  await ctx.db.insertInto('recipient_keys').values({ account_id: ctx.accountId, secret }).execute();
  return secret;
}

export async function hashBuyer(ctx: WriteContext, buyer: Buyer): Promise<OrderHash[]> {
  if (buyer.address === null && buyer.email === null) return [];
  const key = await hashKey(ctx);
  const { country } = await loadConfig(ctx);
  return identitiesOf(buyer, country).map(({ type, text }) => ({
    type,
    hash: createHmac('sha256', key)
      .update(`${type}:${text}`)
      .digest('base64url')
      .slice(0, HASH_LENGTH),
  }));
}
