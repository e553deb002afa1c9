import { setImmediate } from 'node:timers/promises';
import { batchesOf } from '../../../domain/collections.ts';
import type { Address } from '../../../domain/wire/order.ts';
import type { ChannelOrder } from '../../connectors/connector.ts';
import { connectorFor } from '../../connectors/registry.ts';
import { read, write } from '../../context.ts';
import { fromJson } from '../../db/columns.ts';
import type { Services } from '../../services.ts';
import { isOldNews, receiveOrder, resendListingsOf } from '../orders/intake.ts';
import { orderByExternalId, type OrderRow } from '../orders/queries.ts';
import { oweAcknowledgement } from './acknowledge.ts';
import { channelActor } from './client.ts';
import { cancelMergedOrders } from './merged-orders.ts';
import type { ChannelRow } from './queries.ts';

const ORDERS_PER_TRANSACTION = 10;

function withKnownBuyer(report: ChannelOrder, { reported_address, email }: OrderRow): ChannelOrder {
  return {
    ...report,
    address:
      report.address ??
      (reported_address === null ? undefined : fromJson<Address>(reported_address)),
    email: report.email ?? email ?? undefined,
  };
}

export async function storeOrders(
  services: Services,
  channel: ChannelRow,
  reports: readonly ChannelOrder[],
): Promise<void> {
  const { mergesOrders, dropsBuyerData, movesStockLater } = connectorFor(channel.type);
  const actor = channelActor(channel);
  // Most of what a poll brings has come by webhook already. Skipping it spares every device a pull.
  const news = await read(services, actor, async (ctx) => {
    const fresh: ChannelOrder[] = [];
    for (const sent of reports) {
      const known = await orderByExternalId(ctx, channel.id, sent.externalId);
      const report = known && dropsBuyerData ? withKnownBuyer(sent, known) : sent;
      if (!known || !isOldNews(known, report)) fresh.push(report);
    }
    return fresh;
  });

  for (const batch of batchesOf(news, ORDERS_PER_TRANSACTION)) {
    await write(services, actor, async (ctx) => {
      for (const report of batch) {
        const id = await receiveOrder(ctx, channel.id, report);
        if (mergesOrders) await cancelMergedOrders(ctx, channel.id, id, report);
        if (report.awaitsAcknowledgement) await oweAcknowledgement(ctx, channel.id, id);
        if (movesStockLater) await resendListingsOf(ctx, channel.id, id);
      }
    });
    await setImmediate();
  }
}
