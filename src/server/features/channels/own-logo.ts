import { invalidField } from '../../../domain/refusal.ts';
import type { ChannelSlips } from '../../../domain/wire/packing.ts';
import { requirePermission, type WriteContext } from '../../context.ts';
import { loadConfig } from '../accounts/config.ts';
import { audit } from '../audit/record.ts';
import { slipOptionsOf } from '../packing/slip-options.ts';
import { deleteUnusedLogos, storeLogo } from '../settings/logo.ts';
import { saveChannel } from './health.ts';
import { channelRow } from './queries.ts';

/** Replaces a channel's own logo, and has its slips print it. */
export async function saveOwnLogo(
  ctx: WriteContext,
  id: number,
  content: Buffer | undefined,
): Promise<void> {
  requirePermission(ctx, 'ChannelConfig');
  const channel = await channelRow(ctx, id);
  if (!content) throw invalidField('packing_logo', 'Upload the logo as a file.');
  const slips: ChannelSlips = {
    ...slipOptionsOf(channel),
    packingLogo: 2,
    ownLogo: await storeLogo(ctx, content),
  };
  await saveChannel(ctx, id, { slip_options: JSON.stringify(slips) });
  await deleteUnusedLogos(ctx, (await loadConfig(ctx)).packing_logo);
  await audit(ctx, { area: 'channels', subject: channel.name, summary: 'Slip logo uploaded' });
}
