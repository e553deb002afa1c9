import { DEFAULT_SLIP_OPTIONS } from '../../../domain/packing/slip-options.ts';
import type { ChannelSlips, SlipOptions } from '../../../domain/wire/packing.ts';
import { fromJson, type JsonText } from '../../db/columns.ts';

interface Stored {
  slip_options: JsonText;
}

export function slipOptionsOf({ slip_options }: Stored): ChannelSlips {
  return { ...DEFAULT_SLIP_OPTIONS, ...fromJson<Partial<ChannelSlips>>(slip_options) };
}

/** The stored options, with those among a channel's changes laid over them. */
export function mergeSlipOptions(
  changes: Partial<SlipOptions>,
  stored: Stored = { slip_options: '{}' },
): JsonText {
  const merged = Object.entries(slipOptionsOf(stored)).map(([name, value]) => [
    name,
    changes[name as keyof SlipOptions] ?? value,
  ]);
  return JSON.stringify(Object.fromEntries(merged));
}
