import { ChannelError } from './channel-error.ts';
import type { ChannelOrder } from './connector.ts';

/**
 * For the order that a webhook names. Failed deliveries make a platform switch its webhooks off, so
 * an order that cannot be fetched now is left to the next poll, which also reports any fault.
 */
export async function orNextPoll(fetching: Promise<ChannelOrder[]>): Promise<ChannelOrder[]> {
  try {
    return await fetching;
  } catch (error) {
    if (error instanceof ChannelError) return [];
    throw error;
  }
}
