import { decodeHTML } from 'entities';
import { z } from 'zod';
import { escapeHtml } from '../../../domain/text.ts';
import { ChannelError } from '../channel-error.ts';
import type { Shipment } from '../connector.ts';
import type { WooCommerceApi } from './api.ts';

const CLOSED = ['cancelled', 'refunded', 'trash'];

const notes = z.array(z.object({ note: z.string(), customer_note: z.boolean() }));

/** An order has no place for tracking but a note to the buyer. Each is mailed, so none may be written twice. */
export async function confirmShipment(
  api: WooCommerceApi,
  { externalId, tracking }: Shipment,
): Promise<void> {
  const path = `/orders/${externalId}`;
  const { status } = await api.call('GET', path, z.object({ status: z.string() }));
  if (CLOSED.includes(status))
    throw new ChannelError(
      'refused',
      'In WooCommerce this order is cancelled, refunded or in the trash.',
    );

  const written = tracking.length > 0 ? await api.call('GET', `${path}/notes`, notes) : [];
  const told = written
    .filter((each) => each.customer_note)
    .map(({ note }) => wordsOf(decodeHTML(note)));
  for (const { number, carrier } of tracking) {
    if (told.some((words) => words.includes(wordsOf(number)))) continue;
    const note = escapeHtml(
      `Shipped${carrier ? ` with ${carrier}` : ''}. Tracking number: ${number}`,
    );
    await api.call('POST', `${path}/notes`, z.object({}), { note, customer_note: true });
  }
  if (status !== 'completed') await api.call('PUT', path, z.object({}), { status: 'completed' });
}

/** So that a number is not found inside a longer one. */
function wordsOf(text: string): string {
  return ` ${text} `.replace(/[^\p{L}\p{N}]+/gu, ' ');
}
