import type { Vendor } from '../../domain/wire/purchasing.ts';
import { readVendors } from '../../offline/purchasing.ts';
import { useMirror } from './context.tsx';

/** By name. None for a user who may not see vendors. */
export function useVendors(): Vendor[] {
  return useMirror(readVendors, []) ?? [];
}
