import { OrderStatus } from '../../domain/orders/status.ts';
import type { Mills } from '../../domain/money.ts';
import { Refusal } from '../../domain/refusal.ts';
import { rateRequest } from '../../domain/wire/shipping.ts';
import { systemActor, write, type Actor } from '../../server/context.ts';
import { saveSettings } from '../../server/features/settings/commands.ts';
import {
  completePostageSignIn,
  connectPostage,
  postageLoginUrl,
} from '../../server/features/shipping/connection.ts';
import { addFunds } from '../../server/features/shipping/funds.ts';
import { savePresets } from '../../server/features/shipping/presets.ts';
import { buyLabel } from '../../server/features/shipping/purchase.ts';
import { rateOrder } from '../../server/features/shipping/quotes.ts';
import type { Services } from '../../server/services.ts';
import type { StampsSimulator } from '../postage/stamps.ts';

const LABELLED_ORDERS = 2;

/** Gives the demo a postage account with play money, and a few orders their sample labels. */
export async function seedPostage(
  services: Services,
  accountId: number,
  stamps: StampsSimulator,
): Promise<void> {
  const actor = systemActor(accountId);
  await write(services, actor, async (ctx) => {
    await saveSettings(ctx, { enable_shipping: true, enable_stamps: true });
    await savePresets(ctx, [
      { name: 'Small box', inches: [9, 6, 4], emptyOunces: 4 },
      { name: 'Large box', inches: [16, 12, 8], emptyOunces: 14 },
      { name: 'Flat rate box', packaging: 'usps_medium_flat_rate_box', emptyOunces: 7 },
    ]);
  });
  services.outbound.simulate(accountId, stamps);
  await connectPostage(services, actor, { provider: stamps.type, settings: stamps.settings });
  const landing = stamps.consent(await postageLoginUrl(services, actor));
  await completePostageSignIn(services, actor, landing);
  await addFunds(services, actor, { amount: 750_000 as Mills });

  const orders = await services.database.db
    .selectFrom('orders')
    .select('id')
    .where((eb) => eb.and({ account_id: accountId, fulfilled_by: 'seller', pick_up: 0 }))
    .where('status', 'in', [OrderStatus.Ready, OrderStatus.Packed])
    .orderBy('id')
    .limit(LABELLED_ORDERS)
    .execute();
  for (const { id } of orders) await label(services, actor, id);
}

async function label(services: Services, actor: Actor, orderId: number): Promise<void> {
  const request = rateRequest.parse({ ounces: 60, acceptAddress: true });
  try {
    const { recommended } = await rateOrder(services, actor, orderId, request);
    await buyLabel(services, actor, { orderId, rateId: recommended, parcel: 1 });
  } catch (error) {
    // The invented orders vary with the date, and the demo must open whichever these are.
    if (!(error instanceof Refusal)) throw error;
  }
}
