import { POSTAGE_CURRENCY } from '../../../domain/shipping/limits.ts';
import type { PackagePreset, PostageAccount } from '../../../domain/wire/shipping.ts';
import { useServerData, type ServerData } from '../../api/use-server-data.ts';
import { formatAmount } from '../../format.ts';

export interface Postage {
  account: PostageAccount | null;
  presets: PackagePreset[];
}

export function usePostage(isWanted = true): ServerData<Postage> {
  return useServerData(isWanted ? '/api/shipping/account' : null);
}

export function useBalance(revision?: unknown): ServerData<{ balance: string }> {
  return useServerData('/api/shipping/balance', revision);
}

export function formatPostage(amount: string | undefined): string {
  return formatAmount(amount, POSTAGE_CURRENCY);
}
