import { z } from 'zod';
import { unique } from '../../../domain/collections.ts';
import { sha256 } from '../../secrets.ts';
import type { ChannelClient } from '../connector.ts';
import type { ConnectorTools } from '../tools.ts';

const notice = z.object({
  notification: z.object({
    data: z.object({ username: z.string(), userId: z.string() }).partial(),
  }),
});

/** The name itself is buyer data, so only its hash is kept. */
const keyOf = (buyer: string): string => `buyer/${sha256(buyer)}`;

async function ordersOf({ memory }: ConnectorTools, buyer: string | undefined): Promise<string[]> {
  return buyer === undefined ? [] : ((await memory.get(keyOf(buyer)))?.split('\n') ?? []);
}

export async function rememberBuyer(
  tools: ConnectorTools,
  buyer: string | undefined,
  orderId: string,
): Promise<void> {
  const known = await ordersOf(tools, buyer);
  if (buyer !== undefined && !known.includes(orderId))
    await tools.memory.set(keyOf(buyer), [...known, orderId].join('\n'));
}

export function accountDeletion(
  tools: ConnectorTools,
  verificationToken: string,
): NonNullable<ChannelClient['accountDeletion']> {
  return {
    answerChallenge: (code, endpoint) => sha256(code + verificationToken + endpoint),
    /** Orders name a buyer by username or by user id, depending on the app. */
    async ordersIn(body) {
      const { username, userId } = notice.safeParse(body).data?.notification.data ?? {};
      return unique([...(await ordersOf(tools, username)), ...(await ordersOf(tools, userId))]);
    },
  };
}
