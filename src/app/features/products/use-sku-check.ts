import { useEffect, useState } from 'react';
import { skuKey } from '../../../domain/products/sku.ts';
import { useServerData } from '../../api/use-server-data.ts';

const PAUSE_MS = 250;

/** Says that a SKU is taken, once typing pauses. `own` is the one that the product already has. */
export function useSkuCheck(typed: string, own = ''): string | undefined {
  const sku = typed.trim();
  const [settled, setSettled] = useState(sku);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(sku), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [sku]);

  const worthAsking = sku === settled && sku !== '' && skuKey(sku) !== skuKey(own);
  const { data } = useServerData<{ exists: boolean }>(
    worthAsking ? `/api/validate/sku?${new URLSearchParams({ sku }).toString()}` : null,
  );
  return data?.exists ? 'Another product already has this SKU.' : undefined;
}
