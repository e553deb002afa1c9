import { ChannelError } from './channel-error.ts';
import type { ConnectorTools } from './tools.ts';

interface StockLocation {
  id: string;
  name: string;
  /** It could be the one, where the seller names none. */
  sellsOnline: boolean;
}

/** The id of the location whose stock is ours: the one that the seller named, or else the only one that it can be. */
export function chooseLocation(
  locations: readonly StockLocation[],
  wanted: string | undefined,
): string {
  const [found, another] = locations.filter(({ name, sellsOnline }) =>
    wanted === undefined ? sellsOnline : name.toLowerCase() === wanted.toLowerCase(),
  );
  if (found && !another) return found.id;
  throw new ChannelError(
    'credentials',
    `Enter the location whose stock Packhouse keeps: ${locations.map(({ name }) => name).join(', ')}.`,
  );
}

/** The choice is remembered, so that opening another location moves nothing. */
export async function rememberedLocation(
  memory: ConnectorTools['memory'],
  wanted: string | undefined,
  find: () => Promise<string>,
): Promise<string> {
  const key = `location/${wanted ?? ''}`;
  const known = await memory.get(key);
  const id = known ?? (await find());
  if (known === undefined) await memory.set(key, id);
  return id;
}
