import type { Channel } from '../../domain/wire/channel.ts';
import { useApp } from './context.tsx';

/** In the account's own order. Channels that it has not placed yet come last. */
export function useConnectedChannels(): Channel[] {
  const { channels, config } = useApp();
  const placeOf = ({ id }: Channel): number => [...config.channel_sort, id].indexOf(id);
  return [...channels.values()]
    .filter((channel) => !channel.hidden)
    .sort((a, b) => placeOf(a) - placeOf(b));
}
