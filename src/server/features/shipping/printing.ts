import { z } from 'zod';
import { OrderStatus, PENDING_STATUSES } from '../../../domain/orders/status.ts';
import { Refusal } from '../../../domain/refusal.ts';
import { addMs, MINUTE_MS } from '../../../domain/time.ts';
import type { PrintOptions, ShippingLabel } from '../../../domain/wire/shipping.ts';
import { jsonIn } from '../../connectors/http.ts';
import { can, type Actor, type ReadContext } from '../../context.ts';
import type { Services } from '../../services.ts';

const LINK_LIFETIME_MS = 15 * MINUTE_MS;

const grant = z.object({ accountId: z.int(), labelIds: z.array(z.int()), until: z.string() });

/** A token for one print job. A label shows its buyer, so only those who may see buyers get one. */
export function printToken(
  { vault, clock }: Services,
  actor: Actor,
  labels: readonly Pick<ShippingLabel, 'id'>[],
): string | null {
  if (!can({ actor }, 'PiiView')) return null;
  const until = addMs(clock().toISOString(), LINK_LIFETIME_MS);
  const labelIds = labels.map(({ id }) => id);
  const sealed = vault.seal(JSON.stringify({ accountId: actor.accountId, labelIds, until }));
  return Buffer.from(sealed, 'base64').toString('base64url');
}

const UNSENDABLE: readonly OrderStatus[] = [...PENDING_STATUSES, OrderStatus.Cancelled];

/** Those of these labels that may go on a parcel now, in the order given. There must be one. */
export async function printableLabels(
  ctx: Pick<ReadContext, 'db' | 'accountId'>,
  ids: number[],
): Promise<[{ id: number }, ...{ id: number }[]]> {
  const found = await ctx.db
    .selectFrom('shipping_labels as label')
    .innerJoin('orders', 'orders.id', 'label.order_id')
    .select('label.id')
    .where('label.id', 'in', ids)
    .where('label.account_id', '=', ctx.accountId)
    .where('label.refund_id', 'is', null)
    .where('orders.status', 'not in', UNSENDABLE)
    .execute();
  const [first, ...rest] = found.sort((a, b) => ids.indexOf(a.id) - ids.indexOf(b.id));
  if (first) return [first, ...rest];
  throw new Refusal(
    'not_found',
    'A label is not printed once it is cancelled, nor while its order is held or cancelled.',
  );
}

export async function filesBehind(
  { database: { db }, vault, clock }: Services,
  { id, token }: { id: number; token: string },
  part: PrintOptions['part'],
): Promise<Buffer[]> {
  const granted = grant.safeParse(jsonIn(vault.open(token) ?? '')).data;
  if (granted?.labelIds[0] !== id || granted.until < clock().toISOString())
    throw new Refusal('not_found', 'This link has expired. Print the label again from its order.');

  const pdfs: Buffer[] = [];
  for (const label of await printableLabels({ db, ...granted }, granted.labelIds)) {
    const files = await db
      .selectFrom('shipping_files')
      .select('pdf')
      .where((eb) => eb.and({ label_id: label.id, part }))
      .orderBy('id')
      .execute();
    pdfs.push(...files.map(({ pdf }) => pdf));
  }
  if (pdfs.length > 0) return pdfs;
  throw new Refusal('not_found', "There is no such file. Labels are erased with the buyer's data.");
}
