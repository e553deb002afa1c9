import { ChannelError } from './channel-error.ts';
import type { Shipment } from './connector.ts';

/** For a platform that takes no correction, and already has the order as shipped under `known`. */
export function requireKnownTracking(
  { tracking }: Pick<Shipment, 'tracking'>,
  known: readonly (string | null | undefined)[],
  whereToCorrect: string,
): void {
  const [other] = known.filter(Boolean);
  if (!other || tracking.length === 0 || tracking.some(({ number }) => known.includes(number)))
    return;
  const message = `The order is shipped there with the tracking number ${other}. Correct it in ${whereToCorrect}.`;
  throw new ChannelError('refused', message);
}
